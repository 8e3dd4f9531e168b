// What lab 21 asks for.
#include <algorithm>
#include <cmath>

#include "checks/cases.hpp"
#include "image.hpp"

namespace parlabs {
namespace {

struct Size {
  int width;
  int height;

  int pixels() const { return width * height; }
  std::string label() const { return text("width = ", width, ", height = ", height); }
};

// Small ones first: wide and tall, thin, around a block, longer than any block, and empty.
constexpr Size sizes[] = {{1, 1},    {3, 2},    {2, 3},    {3, 3},   {7, 1},
                          {1, 7},    {16, 16},  {35, 19},  {19, 35}, {64, 32},
                          {131, 67}, {1100, 3}, {3, 1100}, {0, 5},   {5, 0}};

auto expect_image(const Ints& expected, Size size) {
  return [=](const Outcome& got) { expect_equal("out", got.result<Ints>(), expected, size.width); };
}

// Each pixel is spread over nine cells of a canvas that has a margin, which is then cut off.
Case blurred(Random& random, Size size) {
  const Ints in = random.integers(size.pixels(), 0, 255);
  const auto cell = [size](int pixel, int ninth) {
    return pixel + pixel / size.width * 2 + ninth / 3 * (size.width + 2) + ninth % 3;
  };
  Ints sums((size.width + 2) * (size.height + 2));
  Ints counts = sums;
  for (int i = 0; i < 9 * size.pixels(); ++i) {
    sums[cell(i / 9, i % 9)] += in[i / 9];
    ++counts[cell(i / 9, i % 9)];
  }
  Ints out(in.size());
  for (int i = 0; i < size.pixels(); ++i) out[i] = sums[cell(i, 4)] / counts[cell(i, 4)];
  return {.label = size.label(),
          .function = "blur",
          .arguments = {in, output<int>(in.size()), size.width, size.height},
          .expect = expect_image(out, size)};
}

// All four streaks are summed, and one is kept.
Case smeared(Random& random, Size size, int length) {
  const Ints in = random.integers(size.pixels(), 0, 255);
  const Ints directions = random.integers(size.pixels(), rightwards, upwards);
  Ints out(in.size());
  for (int i = 0; i < size.pixels(); ++i) {
    const int x = i % size.width;
    const int y = i / size.width;
    int sums[4] = {};
    for (int k = 0; k < length; ++k) {
      sums[rightwards] += in[i + std::min(k, size.width - 1 - x)];
      sums[downwards] += in[i + std::min(k, size.height - 1 - y) * size.width];
      sums[leftwards] += in[i - std::min(k, x)];
      sums[upwards] += in[i - std::min(k, y) * size.width];
    }
    out[i] = sums[directions[i]] / length;
  }
  return {.label = text(size.label(), ", length = ", length),
          .function = "smear",
          .arguments = {in, directions, output<int>(in.size()), size.width, size.height, length},
          .expect = expect_image(out, size)};
}

void specify_blur(Spec& spec) {
  for (const Size size : sizes) spec.check(blurred(spec.random, size));
  constexpr Size size = {320, 200};
  const Timed run = spec.time(blurred(spec.random, size));
  // From the launch's shape: the lanes that idle at an edge, or while a tile's rim loads, are fine.
  const Cost threads = run.largest("block_threads");
  spec.measure("lanes", threads / Cost([=] { return std::ceil(threads() / 32); }));
  spec.measure("threads", run.largest("threads") / size.pixels());
  spec.measure("busiest", run.largest("busiest_thread_words"));
  spec.measure("host", run.total("bytes_to_device") / sizeof(int) / size.pixels());
  spec.time_on_gpu([](Random& random) { return blurred(random, {2000, 1000}); });
}

void specify_smear(Spec& spec) {
  for (const Size size : sizes) spec.check(smeared(spec.random, size, 3));
  for (const int length : {1, 2, 40}) spec.check(smeared(spec.random, {35, 19}, length));
  constexpr Size size = {256, 160};
  const Timed run = spec.time(smeared(spec.random, size, 16));
  spec.measure("lanes", run.total("memory_lanes") / run.total("memory_instructions"));
  spec.measure("issued", run.total("memory_instructions") / (size.pixels() / 32.0));
  spec.measure("busiest", run.largest("busiest_thread_words"));
  spec.measure("device", run.total("words") / size.pixels());
  spec.time_on_gpu([](Random& random) { return smeared(random, {1000, 500}, 16); });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["blur"] = parlabs::specify_blur;
  parts["smear"] = parlabs::specify_smear;
}
