// For grader.cpp: the cases of the formulas. A rate is held against both of its limits.
#pragma once

#include <algorithm>
#include <cmath>

#include "checks/cases.hpp"
#include "sweeps.hpp"

namespace parlabs {

constexpr const char* keeps_names[] = {"nothing", "for_plane", "for_ever"};

inline Case number(const std::string& function, const std::string& label, Values given,
                   const std::function<void(double)>& expect) {
  return {.label = label,
          .function = function,
          .arguments = std::move(given),
          .expect = [=](const Outcome& got) { expect(got.result<double>()); }};
}

inline Case intensity(Grid grid, Cache cache, int bytes, Near right, const std::string& advice) {
  const std::string label =
      text(label_of(grid), ", cache = {", keeps_names[static_cast<int>(cache.keeps)],
           cache.write_allocate ? ", true}" : ", false}", ", value_bytes = ", bytes);
  return formula_case("stencil_intensity", label, {grid, cache, bytes}, right, advice);
}

inline std::string label_of(Machine machine) {
  return text("machine = {", machine.peak, ", ", machine.bandwidth, "}");
}

// At the best rate, the busier of the arithmetic and the memory is busy all the time.
inline Case rate(Machine machine, double intensity) {
  return number(
      "attainable", text(label_of(machine), ", intensity = ", intensity), {machine, intensity},
      [=](double got) {
        const double computing = got / machine.peak, moving = got / intensity / machine.bandwidth;
        if (std::abs(std::max(computing, moving) - 1) <= 1e-6) return;
        wrong(text("attainable is ", got, ", which takes ", 100 * computing, "% of the peak and ",
                   100 * moving,
                   "% of the bandwidth\nOne of the two must be used up, and neither exceeded."));
      });
}

inline Case ridge(Machine machine) {
  return number("ridge_point", label_of(machine), {machine}, [=](double got) {
    const double fed = got * machine.bandwidth / machine.peak;
    if (std::abs(fed - 1) <= 1e-6) return;
    wrong(text("ridge_point is ", got, ", at which the memory feeds ", 100 * fed,
               "% of the peak, not 100%"));
  });
}

}  // namespace parlabs
