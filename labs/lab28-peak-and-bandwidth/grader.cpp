// What lab 28 asks for. The peaks are held against a count of one microsecond, cycle by cycle.
#include <climits>

#include "checks/cases.hpp"
#include "drawings.hpp"
#include "listings.hpp"
#include "loops.hpp"
#include "oracles.hpp"

namespace parlabs {
namespace {

void specify_peak(Spec& spec) {
  const auto from = [&spec](int low, int high) { return spec.random.integer(low, high); };
  const Clocks stored[] = {{1530, 877}, {1590, 5001}, {1410, 1215}, {1700, 1600}};
  for (int i = 0; i < 4; ++i) spec.check(reading(sheets[i].printed, sheets[i].is_amd, stored[i]));
  for (int form = 0; form < 6; ++form) {
    const Clocks clocks{from(900, 3000), from(800, 12000)};
    const std::string name = text("Model ", from(1, 9), "0", from(1, 9), "0", form % 2 ? " X" : "");
    spec.check(reading(nvidia_listing(name, clocks), false, clocks));
    spec.check(reading(rocm_listing(clocks, form), true, clocks));
  }

  const auto peaks = [&](Chip chip, Clocks clocks, Near fp64, Near fp32, Near bytes) {
    const std::string label =
        text("chip = {", chip.multiprocessors, ", ", chip.fp64_lanes, ", ", chip.fp32_lanes, ", ",
             chip.bus_bits, "}, clocks = {", clocks.core, ", ", clocks.memory, "}");
    const char* advice = "How many flops is one multiply-add? The clocks are in MHz.";
    return std::vector{
        spec.check(
            figure("peak_flops", label + ", fp64", {chip, clocks, Precision::fp64}, fp64, advice)),
        spec.check(
            figure("peak_flops", label + ", fp32", {chip, clocks, Precision::fp32}, fp32, advice)),
        spec.check(
            figure("peak_bandwidth", label, {chip, clocks}, bytes,
                   "The bus is in bits, and moves data twice in each of the memory's cycles."))};
  };
  const auto against_count = [&](Chip chip, Clocks clocks) {
    constexpr double multiply = 1, add = 1, bit = 0.125, rising = bit, falling = bit;
    return peaks(chip, clocks,
                 counted(clocks.core, chip.multiprocessors * chip.fp64_lanes, multiply + add),
                 counted(clocks.core, chip.multiprocessors * chip.fp32_lanes, multiply + add),
                 counted(clocks.memory, chip.bus_bits, rising + falling));
  };
  // The V100 SXM2, as it is quoted.
  peaks(sheets[0].chip, stored[0], {7.83e12, 0.005e12}, {15.67e12, 0.005e12}, {898e9, 0.5e9});
  std::vector<std::vector<Added>> real(4);
  for (int i = 0; i < 4; ++i) real[i] = against_count(sheets[i].chip, stored[i]);
  for (int i = 0; i < 4; ++i) {
    against_count({from(1, 300), from(1, 64), from(65, 128), 4 + 32 * from(1, 256)},
                  {from(300, 3000), from(300, 12000)});
  }
  spec.draw("peaks", [=] { return peaks_picture(real); });
}

void specify_triad(Spec& spec) {
  Random& random = spec.random;
  for (const int n : {1, 2, 3, 7, 16, 67, 0, 4099}) spec.check(small_triad(random, n));
  for (const auto& [trials, shortest] : {std::pair{1, 0}, {3, 1}, {4, 3}, {5, 0}, {9, 6}}) {
    spec.check(stopwatch(random, trials, shortest, trials % 3 == 0 ? 1e-4 : 30));
  }
  for (const int n : {1000, random.integer(1, 9'999'999), INT_MAX}) {
    const double seconds = random.real(0.001, 2);
    const double touched = sizeof(double[3]);
    spec.check(figure("triad_bandwidth", text("n = ", n, ", seconds = ", seconds), {n, seconds},
                      about(touched * n / seconds),
                      "Count each of the three arrays once, in bytes, and not in an int."));
  }
  spec.measure("share", spec.against_baseline("baseline", large_triad));
  std::vector<std::pair<double, Values>> calls;
  for (int n = 122; n <= 4'000'000; n *= 2) calls.push_back({n * 0.024, {n}});
  draw_curve(spec, "bandwidth", "Your triad on this machine",
             {{"kB in the three arrays", true}, {"GB/s"}}, calls);
}

void specify_fma(Spec& spec) {
  Random& random = spec.random;
  for (const auto& [n, rounds] :
       {std::pair{1, 1}, {1, 3}, {2, 0}, {5, 2}, {0, 4}, {16, 7}, {24, 8}, {101, 13}, {1031, 5}}) {
    spec.check(iterating(random, n, rounds));
  }
  for (const int n : {10, random.integer(1, 30'000), INT_MAX}) {
    const int rounds = random.integer(2, 30'000);
    const double seconds = random.real(0.001, 2);
    spec.check(figure("flop_rate", text("n = ", n, ", rounds = ", rounds, ", seconds = ", seconds),
                      {n, rounds, seconds}, about((1.0 * n + n) * rounds / seconds),
                      "A multiply and an add are a flop each. Their number may not fit an int."));
  }
  const Cost share =
      spec.against_baseline("baseline", [](Random& fresh) { return iterating(fresh, 960, 2000); });
  spec.measure("share", share);
  spec.measure("honest", share);
  std::vector<std::pair<double, Values>> calls;
  for (const int n : {1, 2, 3, 4, 6, 8, 12, 16, 24, 48, 96, 192, 480, 960}) {
    calls.push_back({1.0 * n, {Doubles(n, 1), 0.5, 1.0, 200'000 / n + 1000}});
  }
  draw_curve(spec, "rate", "Your multiply-adds on this machine", {{"n", true}, {"GFLOP/s"}}, calls);
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["peak"] = parlabs::specify_peak;
  parts["triad"] = parlabs::specify_triad;
  parts["fma"] = parlabs::specify_fma;
}
