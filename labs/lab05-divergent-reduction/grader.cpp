// What lab 05 asks for.
#include <algorithm>
#include <numeric>

#include "checks/cases.hpp"
#include "reduce.hpp"

namespace parlabs {
namespace {

// Small ones first: around a warp, around a block, many blocks with a ragged last one, and none.
constexpr int sizes[] = {1, 2, 3, 31, 32, 33, 255, 256, 257, 1000, 1024, 1025, 4099, 0};
// Only for a real GPU. The sum of that many values still fits an int.
constexpr int gpu_size = 1 << 24;

// No value is 0, so an element that is dropped or counted twice always shows.
Ints values(Random& random, int n) {
  return random.integers(n, 1, 99);
}

Case by_blocks(Random& random, int n) {
  const Ints x = values(random, n);
  Ints sums((n + block_size - 1) / block_size);
  for (int i = 0; i < n; ++i) sums[i / block_size] += x[i];
  return {.label = text("n = ", n),
          .function = "block_sums",
          .arguments = {x, output<int>(sums.size()), n},
          .expect = expecting("sums", sums)};
}

Case in_all(Random& random, int n) {
  const Ints x = values(random, n);
  const auto expect = [sum = std::reduce(x.data(), x.data() + n)](const Outcome& got) {
    if (is_poison(got.result<int>())) wrong("*total was never written");
    expect_equal("*total", got.result<int>(), sum);
  };
  return {.label = text("n = ", n),
          .function = "total_sum",
          .arguments = {x, output<int>(), n},
          .expect = expect};
}

// A cost for each of something of which there may be none.
Cost per(const Cost& cost, const Cost& count) {
  return Cost([=] { return cost() / std::max(count(), 1.0); });
}

// What keeps the sum a parallel one, on the device.
void measure_sharing_of_work(Spec& spec, const Timed& run) {
  spec.measure("busiest", run.largest("busiest_thread_words"));
  spec.measure("atomics", per(run.total("atomics"), run.total("threads")));
  spec.measure("host", per(run.total("bytes_to_host") / sizeof(int), run.total("threads")));
}

void specify_block_sums(Spec& spec) {
  for (const int n : sizes) spec.check(by_blocks(spec.random, n));
  constexpr int blocks = 64;
  const Timed run = spec.time(by_blocks(spec.random, blocks * block_size));
  // Shuffles count, or an answer that needs hardly any memory would be judged by what is left.
  spec.measure("lanes", per(run.total("memory_lanes") + run.total("shuffle_lanes"),
                            run.total("memory_instructions") + run.total("shuffles")));
  spec.measure("issued", run.total("memory_instructions") / blocks);
  spec.measure("wavefronts", run.total("shared_wavefronts") / blocks);
  measure_sharing_of_work(spec, run);
  spec.time_on_gpu([](Random& random) { return by_blocks(random, gpu_size); });
}

void specify_total_sum(Spec& spec) {
  for (const int n : sizes) spec.check(in_all(spec.random, n));
  // Past 256 and 1,024 blocks of one element a thread: the block sums no longer fit in one block.
  for (const int n : {70'001, 300'007}) spec.check(in_all(spec.random, n));
  constexpr int n = 4'000'037;
  const Timed run = spec.time(in_all(spec.random, n));
  spec.measure("shared", per(run.total("shared_words"), run.total("threads")));
  spec.measure("shuffles", run.total("shuffles"));
  spec.measure("elements", per(n, run.largest("threads")));
  measure_sharing_of_work(spec, run);
  spec.time_on_gpu([](Random& random) { return in_all(random, gpu_size); });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["strided"] = parlabs::specify_block_sums;
  parts["sequential"] = parlabs::specify_block_sums;
  parts["shuffle"] = parlabs::specify_total_sum;
}
