// What lab 20 asks for.
#include <algorithm>

#include "checks/cases.hpp"
#include "gpusim/planned_failure.hpp"

namespace parlabs {
namespace {

using gpusim::Fallible;
using gpusim::PlannedFailure;

// Around a warp, around a block, more than a block can hold, and none.
constexpr int sizes[] = {1, 5, 31, 33, 255, 257, 1025, 4099, 0};

struct Sum {
  Floats a, b, c;

  Sum(Random& random, int n) : a(random.halves(n, 500)), b(random.halves(n, 500)), c(n) {
    std::ranges::transform(a, b, c.begin(), std::plus());
  }
};

Case on_device(Random& random, int n) {
  const Sum sum(random, n);
  return {.label = text("n = ", n),
          .function = "add",
          .arguments = {sum.a, sum.b, output<float>(n), n},
          .expect = expecting("c", sum.c)};
}

Case with_grid(Random& random, int n, int blocks, int threads) {
  Case added = on_device(random, n);
  added.label += text(", ", count_of(blocks, "block"), " of ", count_of(threads, "thread"));
  added.function = "add_with_grid";
  added.arguments.insert(added.arguments.end(), {blocks, threads});
  return added;
}

void expect_success(int error, const Floats& c, const Floats& expected) {
  if (error != 0) {
    wrong(text("add_from_host returned error ", error, ", expected cudaSuccess\n",
               "The grader made no call fail here. See what `safety` found."));
  }
  const auto written = std::ranges::find_if(c, is_poison<float>) - c.begin();
  if (written > 1 && 4 * written == std::ssize(c)) {
    wrong("only the first quarter of c was written\nSizes are in bytes, and a float has 4.");
  }
  expect_equal("c", c, expected);
}

Case on_host(Random& random, int n, PlannedFailure failure = {}, const std::string& name = "") {
  const Sum sum(random, n);
  const auto expect = [c = sum.c, name](const Outcome& got) {
    const int error = got.result<int>(0);
    // An answer with fewer such calls never meets the failure, and must then succeed.
    const auto failure = got.result<PlannedFailure>(2);
    if (!failure.has_happened()) return expect_success(error, got.result<Floats>(1), c);
    if (error != 0) return;
    wrong(text("add_from_host returned cudaSuccess after a call had failed\n",
               failure.call == Fallible::launch
                   ? "A launch returns nothing. Only cudaGetLastError() tells whether it started."
                   : "Look at what each call returns, and stop at the first error."));
  };
  return {.label = text("n = ", n, name.empty() ? "" : "; " + name + " fails: return its error"),
          .function = "add_from_host",
          .arguments = {sum.a, sum.b, output<float>(n), failure},
          .expect = expect};
}

void measure_kernels(Spec& spec, const Timed& run, int n) {
  const Cost sectors = run.total("global_load_sectors") + run.total("global_store_sectors");
  spec.measure("sectors", sectors / (n / 32.0));
  spec.measure("busiest", run.largest("busiest_thread_words"));
  spec.measure("device", run.total("words") / n);
}

void specify_repair(Spec& spec) {
  // These come first since they show the starter's bugs apart: neither, the index, and the blocks.
  for (const int n : {256, 512, 1000}) spec.check(on_device(spec.random, n));
  for (const int n : sizes) spec.check(on_device(spec.random, n));
  // More elements than 1,024 blocks of 256 have threads.
  spec.check(on_device(spec.random, 300'007));
  constexpr int n = 200'003;
  const Timed run = spec.time(on_device(spec.random, n));
  measure_kernels(spec, run, n);
  spec.measure("threads", run.total("threads") / n);
  spec.time_on_gpu([](Random& random) { return on_device(random, 1 << 24); });
}

void specify_copies(Spec& spec) {
  spec.check(on_host(spec.random, 8));  // first, since it shows sizes that are not in bytes
  for (const int n : sizes) spec.check(on_host(spec.random, n));
  for (const int nth : {1, 2, 3}) {
    spec.check(on_host(spec.random, 1000, {Fallible::allocation, nth}, text("allocation ", nth)));
    spec.check(on_host(spec.random, 1000, {Fallible::copy, nth}, text("copy ", nth)));
  }
  spec.check(on_host(spec.random, 1000, {Fallible::launch, 1}, "the launch"));
  constexpr int n = 200'003;
  const Timed run = spec.time(on_host(spec.random, n));
  spec.measure("bytes", (run.total("bytes_to_device") + run.total("bytes_to_host")) / n);
  spec.measure("left", run.total("allocations_left"));
  spec.measure("device", run.total("words") / n);
  spec.time_on_gpu([](Random& random) { return on_host(random, 1 << 22); });
}

void specify_stride(Spec& spec) {
  for (const int n : sizes) {
    for (const auto& [blocks, threads] : {std::pair(1, 1), {2, 4}, {3, 100}, {2, 1024}}) {
      spec.check(with_grid(spec.random, n, blocks, threads));
    }
  }
  // Two grids, so far apart that no grid of the answer's own is near to both.
  constexpr int n = 50'021;
  const Timed small = spec.time(with_grid(spec.random, n, 8, 128));
  const Timed large = spec.time(with_grid(spec.random, n, 150, 96));
  measure_kernels(spec, small, n);
  const Cost of_small = small.total("threads") / (8 * 128);
  const Cost of_large = large.total("threads") / (150 * 96);
  spec.measure("most", Cost([=] { return std::max(of_small(), of_large()); }));
  spec.measure("fewest", Cost([=] { return std::min(of_small(), of_large()); }));
  spec.time_on_gpu([](Random& random) { return with_grid(random, 1 << 24, 2048, 256); });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["repair"] = parlabs::specify_repair;
  parts["copies"] = parlabs::specify_copies;
  parts["stride"] = parlabs::specify_stride;
}
