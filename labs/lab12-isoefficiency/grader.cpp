// What lab 12 asks for.
#include <algorithm>
#include <array>
#include <cmath>

#include "checks/cases.hpp"
#include "checks/late_ranks.hpp"
#include "measured.hpp"
#include "mpiwatch/settings.hpp"
#include "oracles.hpp"

namespace parlabs {
namespace {

// The work is counted as a plain loop's, so that slower code does not look more efficient.
Cost efficiency_of(const Timed& run, int p, double work) {
  return Cost([=] {
    const double whole_run = p * run->largest("virtual_seconds") / mpiwatch::block_seconds;
    const double overhead = whole_run - run->total("blocks");
    return work / (work + overhead);
  });
}

void specify_product(Spec& spec) {
  constexpr int shapes[][2] = {{1, 1}, {1, 2},  {2, 1},  {3, 1}, {2, 2},
                               {3, 3}, {2, 17}, {3, 10}, {1, 0}, {2, 0}};
  for (const auto& [q, side] : shapes) spec.check(product(spec.random, q, side));
  try_with_late_ranks(spec, product(spec.random, 2, 2));
  constexpr int side = 24;
  const Timed small = spec.time(product(spec.random, 4, side));
  const Timed large = spec.time(product(spec.random, 8, side));
  spec.measure("efficiency_16", efficiency_of(small, 16, std::pow(4 * side, 3)));
  spec.measure("efficiency_64", efficiency_of(large, 64, std::pow(8 * side, 3)));
  spec.measure("blocks_sent", large.total("bytes") / (64 * side * side * sizeof(double)));
  spec.measure("work", large.total("blocks") / std::pow(8 * side, 3));
  // Where bytes are this slow, neither loops nor new communicators show beside the blocks.
  Case slow = product(spec.random, 8, 16);
  slow.network.tw = 50e-9;
  spec.measure("message_times", spec.time(slow).largest("virtual_seconds") /
                                    slow.network.seconds(16 * 16 * sizeof(double)));
}

// The average speed of a run of driver.cpp, in units of a lone rank's: its efficiency.
Cost measured(Spec& spec, const std::string& label, const std::string& function, int p,
              Values arguments, Machine machine) {
  arguments.emplace_back(machine);
  const auto expect = [](const Outcome& outcome) {
    const auto [n, seconds] = outcome.result<Measured>();
    if (seconds > 0) return;
    wrong(text("that leads to n = ", n, ", at which nothing can be measured\n",
               "The right size is a multiple of q, with blocks of between 1 and ", largest_side,
               " rows."));
  };
  const Timed run = spec.time({.label = label + constants_of(machine),
                               .function = function,
                               .workers = p,
                               .arguments = arguments,
                               .expect = expect,
                               .network = {machine.ts, machine.tw}});
  return Cost([=] {
    const auto [n, seconds] = run->result<Measured>();
    return n * n * n * machine.tc / (p * seconds);
  });
}

// By how many percent the ratios miss 1 at worst: below it (-1), above it (1), or on both sides.
Cost worst_percent(const std::vector<Cost>& ratios, const std::vector<int>& sides) {
  return Cost([=] {
    double worst = 0;
    for (const Cost& ratio : ratios) {
      for (const int side : sides) worst = std::max(worst, side * 100 * (ratio() - 1));
    }
    return std::round(100 * worst) / 100;
  });
}

void specify_scaling(Spec& spec) {
  // One constant at a time, so that the first failure shows which term is wrong.
  for (const Machine machine : {Machine{0, 0, 1}, {1, 0, 0}, {0, 1, 0}, {2e-6, 1e-9, 3e-10}}) {
    for (const int q : {2, 3, 10}) spec.check(counted_time(q, q + 3, machine));
  }
  spec.check(counted_time(4, 25'000, {2e-6, 1e-9, 3e-10}));

  struct Question {
    int p;
    double efficiency;
    Machine machine;
  };
  const double tc = spec.random.integer(8, 12) * 1e-10;
  const Question questions[] = {{4, 0.6, {100e-6, 2e-9, tc}},
                                {16, 0.9, {5e-6, 0.25e-9, tc}},
                                {36, 0.8, {50e-6, 0.1e-9, tc}},
                                {64, 0.75, {20e-6, 1e-9, tc}}};
  std::vector<Cost> efficiencies;
  for (const auto& [p, efficiency, machine] : questions) {
    const std::string label = text("isoefficient_size, p = ", p, ", efficiency ", efficiency);
    efficiencies.push_back(
        measured(spec, label, "measure_at_efficiency", p, {efficiency}, machine) / efficiency);
  }
  spec.measure("too_small", worst_percent(efficiencies, {-1}));
  spec.measure("too_large", worst_percent(efficiencies, {1}));

  const Machine machine{30e-6, 1e-9, tc};
  std::vector<Cost> speeds;
  for (const auto& [n, p, larger_p] : {std::array{150, 4, 16}, {195, 9, 49}}) {
    const std::string label = text("isospeed_scalability, n = ", n, ", p = ", p, " to ", larger_p);
    const Cost before = measured(spec, label, "measure", p, {1.0 * n}, machine);
    speeds.push_back(measured(spec, label, "measure_at_speed_of", larger_p, {n, p}, machine) /
                     before);
  }
  spec.measure("speed", worst_percent(speeds, {-1, 1}));
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["product"] = parlabs::specify_product;
  parts["scaling"] = parlabs::specify_scaling;
}
