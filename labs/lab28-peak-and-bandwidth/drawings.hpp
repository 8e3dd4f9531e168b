// For grader.cpp: lab 28's pictures, of what the student's functions returned.
#pragma once

#include <utility>

#include "checks/cases.hpp"
#include "sheets.hpp"

namespace parlabs {

// For each of the four sheets, `real` has its cases of FP64, FP32 and bandwidth.
inline Picture peaks_picture(const std::vector<std::vector<Added>>& real) {
  Plot plot{{"bandwidth, GB/s", true}, {"GFLOP/s: FP64 below, FP32 above", true}};
  for (int i = 0; i < 4; ++i) {
    const auto giga = [&](int which) { return real[i][which]->result<double>() / 1e9; };
    plot.series.push_back(
        {sheets[i].name, {{giga(2), giga(0)}, {giga(2), giga(1)}}, Plot::Style::dots});
  }
  return Picture{"Your peaks of four GPUs", plot};
}

// Each point is one call of the student's own benchmark. The figures are shown, and not judged.
inline void draw_curve(Spec& spec, const std::string& name, const std::string& title,
                       const Plot& axes, const std::vector<std::pair<double, Values>>& calls) {
  std::vector<std::pair<double, Timed>> runs;
  runs.reserve(calls.size());
  for (const auto& [x, given] : calls) {
    runs.emplace_back(x, spec.time({.label = text(axes.x.label, " = ", x),
                                    .function = "measured_" + name,
                                    .arguments = given,
                                    .expect = any_result}));
  }
  spec.draw(name, [=] {
    Plot plot = axes;
    plot.series = {{"one core, vectors of 16 bytes", {}}};
    std::vector<Point>& points = plot.series[0].points;
    for (const auto& [x, run] : runs) points.push_back({x, run->result<double>() / 1e9});
    return Picture{title, plot};
  });
}

}  // namespace parlabs
