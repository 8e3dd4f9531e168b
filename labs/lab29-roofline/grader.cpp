// What lab 29 asks for.
#include <algorithm>

#include "drawings.hpp"
#include "oracles.hpp"
#include "sweeps.hpp"

namespace parlabs {
namespace {

constexpr Machine v100{7.83e12, 898e9};
constexpr Grid awkward_grids[] = {{1, 1, 1}, {3, 1, 1}, {1, 3, 1},   {1, 1, 3},
                                  {2, 3, 4}, {7, 5, 3}, {17, 37, 2}, {301, 9, 3}};

void specify_intensity(Spec& spec) {
  // In doubles, on a grid so large that its halo does not matter.
  constexpr Grid vast{1'000'000, 1'000'000, 1'000'000};
  const auto quoted = [&](Cache cache, double right) {
    return spec.check(
        intensity(vast, cache, 8, {right, 1e-5},
                  "Intensity is flops for each byte. This grid's points fit no int."));
  };
  const std::vector stencils = {
      std::pair{"ideal cache", quoted({Keeps::for_ever, false}, 7.0 / 16)},
      std::pair{"write-allocate", quoted({Keeps::for_ever, true}, 7.0 / 24)},
      std::pair{"no reuse", quoted({Keeps::nothing, false}, 7.0 / 64)},
      std::pair{"no reuse, write-allocate", quoted({Keeps::nothing, true}, 7.0 / 72)}};
  for (int i = 0; i < 18; ++i) {
    const std::vector<int> sides = spec.random.integers(3, 2, 12);
    const Grid grid = i < 6 ? Grid{1, 1, 1} : Grid{sides[0], sides[1], sides[2]};
    const Cache cache{static_cast<Keeps>(i % 3), i % 2 == 1};
    const int bytes = i < 12 ? 8 : 4;
    const auto [flops, reads, writes] = counted_sweep(grid, cache);
    const double right = 1.0 * flops / (bytes * (reads + writes));
    spec.check(intensity(grid, cache, bytes, {right, right * 1e-6},
                         text("A counted sweep did ", flops, " flops, and moved ",
                              count_of(reads, "value"), " of `in` and ", writes, " of `out`.")));
  }

  const auto corner = spec.check(ridge(v100));
  std::vector<std::pair<double, Added>> roof;
  for (double x = 1.0 / 16; x <= 64; x *= 2) roof.emplace_back(x, spec.check(rate(v100, x)));
  const std::vector rates = {spec.check(rate(v100, 7.0 / 16)), spec.check(rate(v100, 7.0 / 24)),
                             spec.check(rate(v100, 7.0 / 64)), spec.check(rate(v100, 7.0 / 72))};
  for (int i = 0; i < 4; ++i) {
    const Machine machine{spec.random.integer(100, 900) * 1e9, spec.random.integer(10, 99) * 1e9};
    spec.check(ridge(machine));
    for (const double x : {spec.random.real(0.05, 1), spec.random.real(91, 200)})
      spec.check(rate(machine, x));
  }
  spec.draw("v100", [=] { return v100_picture(v100.peak, corner, roof, stencils, rates); });
}

// The best of a few runs, in 10⁹ a second of `amount`, or else of what the driver's loop returns.
Cost best_rate(Spec& spec, const std::function<Case()>& make, double amount = 0) {
  const std::vector runs = {spec.time(make()), spec.time(make())};
  return Cost([=] {
    const double seconds = std::min(runs[0]->total("cpu_seconds"), runs[1]->total("cpu_seconds"));
    return (amount > 0 ? amount : runs[0]->result<double>()) / seconds / 1e9;
  });
}

void specify_sweep(Spec& spec) {
  for (const Grid grid : awkward_grids) spec.check(sweeping(spec.random, grid));
  spec.measure("gain", spec.against_baseline("baseline", [](Random& random) {
    return large_sweeping(random, {126, 30, 200});
  }));

  // What follows is shown, and not judged.
  const auto roof = [&](const char* function, const Values& given) {
    return best_rate(spec, [&] {
      return Case{
          .label = function, .function = function, .arguments = given, .expect = any_result};
    });
  };
  const auto kernel = [&](Grid grid) {
    return best_rate(
        spec, [&] { return large_sweeping(spec.random, grid); }, 7 * points_of(grid));
  };
  const Cost bandwidth = roof("bandwidth_roof", {});
  const Cost peak = roof("arithmetic_roof", {std::vector<double>(48, 1), 0.5});
  const Cost in_memory = kernel({158, 98, 366});
  spec.draw("machine", [=] { return machine_picture(peak(), bandwidth(), in_memory()); });
}

void specify_blocked(Spec& spec) {
  spec.counts_cache_lines = true;
  for (const int cache_bytes : {32768, 1024}) {
    for (const Grid grid : awkward_grids) spec.check(sweeping(spec.random, grid, cache_bytes));
  }
  // Every point is written back, also by a streaming store, which the model does not see.
  const auto traffic = [&](Grid grid, int cache_bytes) {
    const Timed run = spec.time(sweeping(spec.random, grid, cache_bytes));
    return Cost([=, points = points_of(grid)] {
      return run->total("fetched_bytes") / points +
             std::max(run->total("written_bytes") / points, 8.0);
    });
  };
  spec.measure("planes", traffic({61, 83, 20}, 32768));
  spec.measure("rows", traffic({1201, 13, 12}, 65536));

  std::vector<std::pair<int, Cost>> curve;
  for (int kb = 16; kb <= 512; kb *= 2) curve.emplace_back(kb, traffic({90, 91, 10}, kb * 1024));
  spec.draw("traffic", [=] { return traffic_picture(curve); });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["intensity"] = parlabs::specify_intensity;
  parts["sweep"] = parlabs::specify_sweep;
  parts["blocked"] = parlabs::specify_blocked;
}
