// What lab 25 asks for.
#include "checks/cases.hpp"
#include "histogram.hpp"
#include "scan.hpp"

namespace parlabs {
namespace {

// Small ones first: around a warp, around a tile, many tiles with a ragged last one, and none.
constexpr int sizes[] = {1, 2, 3, 8, 31, 32, 33, 255, 256, 257, 513, 1000, 1024, 1025, 4099, 0};

// The sum starts again every `period` elements.
Case scanning(Random& random, const char* function, int n, int period) {
  // Short inputs are easy to add up by eye, and have no 0 that could be dropped unseen.
  const Ints x = n < 1000 ? random.integers(n, 1, 9) : random.integers(n, -99, 99);
  Ints sums = x;
  for (int i = 0; i < n; ++i) sums[i] += i % period == 0 ? 0 : sums[i - 1];
  const auto expect = [sums](const Outcome& got) {
    const Ints result = got.result<Ints>();
    if (sums.size() == 1 && result[0] == 0) {
      wrong(text("sums[0] is 0, expected ", sums[0],
                 "\nThe scan is inclusive: each sum takes in its own element too."));
    }
    expect_equal("sums", result, sums);
  };
  return {.label = text("n = ", n, n > 0 && n < 10 ? ", x = " + listed(x) : ""),
          .function = function,
          .arguments = {x, output<int>(n), n},
          .expect = expect};
}

// A copy reads each element once and writes it once, in full sectors.
void measure_against_a_copy(Spec& spec, const Timed& run, int n) {
  const Cost sectors = run.total("global_load_sectors") + run.total("global_store_sectors") +
                       run.total("global_atomic_sectors");
  spec.measure("sectors", sectors / (2 * n / 8.0));
  spec.measure("block", run.total("busiest_block_words") / (2 * n));
  spec.measure("host", run.total("bytes_to_host") / (n * sizeof(int)));
}

void specify_tiles(Spec& spec) {
  const auto tiles = [](Random& random, int n) {
    return scanning(random, "scan_tiles", n, tile_size);
  };
  for (const int n : sizes) spec.check(tiles(spec.random, n));
  spec.check(tiles(spec.random, 70'001));
  // So few tiles that even a small grid gives a block only one.
  spec.measure("busiest",
               spec.time(tiles(spec.random, 8 * tile_size)).total("busiest_thread_words"));
  constexpr int n = 160 * tile_size;
  measure_against_a_copy(spec, spec.time(tiles(spec.random, n)), n);
  spec.time_on_gpu([tiles](Random& random) { return tiles(random, 1 << 24); });
}

void specify_scan(Spec& spec) {
  const auto whole = [](Random& random, int n) { return scanning(random, "scan", n, n); };
  for (const int n : sizes) spec.check(whole(spec.random, n));
  // Past 256 tiles of 256, the tiles' totals no longer fit in one.
  spec.check(whole(spec.random, longest_scan));
  constexpr int n = 60'013;
  measure_against_a_copy(spec, spec.time(whole(spec.random, n)), n);
  spec.time_on_gpu([whole](Random& random) { return whole(random, longest_scan); });
}

// Noise, but for `sky` pixels in every 100, which all have the same value.
Case counting(Random& random, int n, int sky) {
  const int blue = random.integer(0, bins - 1);
  std::vector<unsigned char> pixels(n);
  Ints counts(bins);
  for (unsigned char& pixel : pixels) {
    pixel = random.integer(0, 99) < sky ? blue : random.integer(0, bins - 1);
    ++counts[pixel];
  }
  return {.label = text("n = ", n, sky == 0 ? "" : text(", ", sky, "% of them ", blue)),
          .function = "histogram",
          .arguments = {pixels, output<int>(bins), n},
          .expect = expecting("counts", counts)};
}

// Of the launch that accesses the most words. One that clears or merges may well have one block.
double blocks_that_count(const Timed& run) {
  const double most = run->largest("words");
  std::string launch;
  for (const Outcome::Measure& cost : run->measures) {
    if (cost.name == "words" && cost.value == most) launch = cost.scope;
  }
  for (const Outcome::Measure& cost : run->measures) {
    if (cost.name == "grid_blocks" && cost.scope == launch) return cost.value;
  }
  return 0;
}

void specify_histogram(Spec& spec) {
  for (const int n : {1, 8, 33, 255, 257, 1000, 4099, 0}) spec.check(counting(spec.random, n, 0));
  spec.check(counting(spec.random, 5000, 100));
  spec.check(counting(spec.random, 270'001, 25));  // more than 1,024 blocks of 256 threads
  constexpr int n = 200'003;
  const Timed run = spec.time(counting(spec.random, n, 25));
  spec.measure("queue", run.total("busiest_word_atomics"));
  spec.measure("atomics", run.total("global_atomics") / n);
  spec.measure("sectors", run.total("global_load_sectors") / (n / 32.0));
  spec.measure("words", run.total("words") / n);
  spec.measure("blocks", Cost([run] { return blocks_that_count(run); }));
  spec.measure("host", run.total("bytes_to_host") / n);
  spec.time_on_gpu([](Random& random) { return counting(random, 1 << 24, 25); });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["tiles"] = parlabs::specify_tiles;
  parts["scan"] = parlabs::specify_scan;
  parts["histogram"] = parlabs::specify_histogram;
}
