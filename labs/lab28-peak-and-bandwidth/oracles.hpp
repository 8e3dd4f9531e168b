// For grader.cpp: the cases of the functions that return figures, and what each must return.
#pragma once

#include <cmath>

#include "checks/cases.hpp"
#include "peak.hpp"

namespace parlabs {

inline Case figure(const std::string& function, const std::string& label, Values given, Near right,
                   const std::string& advice) {
  const auto expect = [=](const Outcome& got) {
    const auto value = got.result<double>();
    if (std::abs(value - right.value) <= right.tolerance) return;
    const std::string factor = value > 0 ? text(": ", value / right.value, " times that") : "";
    wrong(text(function, " is ", value, ", expected ", right.value, factor, "\n", advice));
  };
  return {.label = label, .function = function, .arguments = std::move(given), .expect = expect};
}

inline Near about(double value) {
  return {value, value * 1e-6};
}

// A clock of f MHz has f cycles in a microsecond. In each, every unit does `each`.
inline Near counted(int megahertz, int units, double each) {
  double done = 0;
  for (int cycle = 0; cycle < megahertz; ++cycle) done += units * each;
  return about(done / 1e-6);
}

inline Case reading(const std::string& printed, bool is_amd, Clocks right) {
  const auto expect = [=](const Outcome& got) {
    const auto [core, memory] = got.result<Clocks>();
    if (core == right.core && memory == right.memory) return;
    wrong(text("the clocks are {", core, ", ", memory, "}, expected {", right.core, ", ",
               right.memory, "}. The tool printed:\n", printed.substr(0, printed.size() - 1)));
  };
  const char* function = is_amd ? "rocm_clocks" : "nvidia_clocks";
  return {.label = function, .function = function, .arguments = {printed}, .expect = expect};
}

// The shortest run comes once among the trials. Later runs are as short, so a warm-up does no harm.
inline Case stopwatch(Random& random, int trials, int shortest, double scale) {
  Doubles seconds = random.reals(trials, 2 * scale, 9 * scale);
  const double best = seconds[shortest] = random.real(1, 1.9) * scale;
  const std::string label = text("trials = ", trials, ", runs of ", listed(seconds), " seconds");
  seconds.push_back(best);
  return figure("best_seconds", label, {random.real(10, 99), seconds, trials}, {best, best / 1e4},
                "Read the clock before and after each run, and keep the least difference.");
}

}  // namespace parlabs
