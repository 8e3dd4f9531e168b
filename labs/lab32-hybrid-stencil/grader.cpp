// What lab 32 asks for.

#include "calls.hpp"
#include "solid.hpp"

namespace parlabs {
namespace {

constexpr Sweep sweeps[] = {{{1, 1, 1}, {0, 1}},    {{2, 3, 4}, {0, 2}},   {{5, 2, 3}, {1, 4}},
                            {{3, 2, 2}, {2, 2}},    {{4, 19, 37}, {3, 4}}, {{70, 1, 2}, {1, 70}},
                            {{1, 1100, 1}, {0, 1}}, {{1, 1, 1100}, {0, 1}}};

void specify_halo(Spec& spec) {
  for (const Solid& solid : {Solid{{1, 1}, 1, 1},
                             {{2}, 2, 2},
                             {{2, 3, 2}, 2, 3},
                             {{1, 4, 1, 1, 2}, 4, 1},
                             {{2, 1, 3}, 130, 131}}) {
    spec.check(exchange(spec.random, solid));
  }
  constexpr double inner_seconds = 4 * 32 * 32 * 5e-9;
  const Timed run = spec.time(exchange(spec.random, {std::vector(16, 6), 32, 32}, inner_seconds));
  spec.measure("overlap", run.largest("virtual_seconds") / inner_seconds);
}

void specify_sweep(Spec& spec) {
  for (int index = 0; const Sweep sweep : sweeps)
    spec.check(on_threads(spec.random, sweep, 1, 1 + index++ % 5));
  for (const int threads : {2, 7})
    spec.check(on_threads(spec.random, {{3, 9, 5}, {0, 3}}, 3, threads));
  constexpr Sweep thin{{2, 256, 256}, {0, 2}};
  spec.speedup(on_threads(spec.random, thin, 2, 1), on_threads(spec.random, thin, 2, spec.team),
               2 * 2 * 256 * 256);
}

void specify_kernel(Spec& spec) {
  for (const Sweep sweep : sweeps) spec.check(on_gpu(spec.random, sweep));
  constexpr double cells = 12 * 64 * 96;
  const Timed run = spec.time(on_gpu(spec.random, {{12, 64, 96}, {0, 12}}));
  spec.measure("sectors", run.total("global_load_sectors") / cells);
  spec.measure("busiest", run.largest("busiest_block_words") / run.total("words"));
  spec.measure("host", run.total("bytes_to_host") / sizeof(float) / cells);
}

void specify_whole(Spec& spec) {
  const auto check = [&](const Solid& solid, int steps, int threads) {
    spec.check(
        whole(solid, warm(spec.random, solid.whole(), {0, solid.whole().planes}), steps, threads));
  };
  check({{3}, 1, 2}, 1, 2);
  check({{6}, 2, 3}, 2, 3);
  check({{3, 4}, 2, 2}, 1, 1);
  check({{3, 8, 5}, 5, 3}, 3, 4);
  check({{4, 7, 3}, 2, 9}, 4, 3);
  const Solid bar{{8, 8, 8}, 9, 9};
  const Floats start = warm(spec.random, bar.whole(), {8, 14});
  std::map<int, Added> runs;
  for (const int steps : {0, 3, 8, 16})
    runs.emplace(steps, spec.check(whole(bar, start, steps, 2)));
  spec.draw("profile", [=] {
    Plot plot{{"plane of the bar; a rank has 8"}, {"mean temperature"}};
    for (const auto& [steps, run] : runs) {
      plot.series.push_back({"after " + count_of(steps, "step"), profile(run, bar.slab(0))});
    }
    return Picture{"Your heat, along a bar on three ranks", plot};
  });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["halo"] = parlabs::specify_halo;
  parts["sweep"] = parlabs::specify_sweep;
  parts["kernel"] = parlabs::specify_kernel;
  parts["whole"] = parlabs::specify_whole;
}
