// For grader.cpp: lab 29's pictures, of what the student's functions returned.
#pragma once

#include <algorithm>
#include <utility>

#include "checks/cases.hpp"

namespace parlabs {

inline const Plot roofline_axes{{"intensity, flops a byte", true}, {"GFLOP/s", true}};

// `roof` has cases of attainable by their intensity, and `rates` those of the named `stencils`.
inline Picture v100_picture(double peak, const Added& corner,
                            const std::vector<std::pair<double, Added>>& roof,
                            const std::vector<std::pair<const char*, Added>>& stencils,
                            const std::vector<Added>& rates) {
  const Point top{corner->result<double>(), peak / 1e9};
  std::vector<Point> line;
  line.reserve(roof.size() + 1);
  for (const auto& [x, run] : roof) line.push_back({x, run->result<double>() / 1e9});
  line.insert(std::ranges::find_if(line, [&](Point p) { return p.x > top.x; }), top);
  Plot plot = roofline_axes;
  plot.series = {{"your roofline", line}, {"ridge point", {top}, Plot::Style::dots}};
  for (int i = 0; const auto& [name, run] : stencils) {
    plot.series.push_back(
        {name, {{run->result<double>(), rates[i++]->result<double>() / 1e9}}, Plot::Style::dots});
  }
  return Picture{"The stencil under a V100's roofline, in doubles", plot};
}

// In GFLOP/s and GB/s.
inline Picture machine_picture(double peak, double bandwidth, double in_memory) {
  Plot plot = roofline_axes;
  const double corner = peak / bandwidth;
  plot.series = {
      {"measured roofline", {{0.03, 0.03 * bandwidth}, {corner, peak}, {8 * corner, peak}}},
      {"your sweep of 94 MB", {{7.0 / 24, in_memory}}, Plot::Style::dots}};
  return Picture{"One core of this machine, with vectors of 16 bytes", plot};
}

inline Picture traffic_picture(const std::vector<std::pair<int, Cost>>& curve) {
  Plot plot{{"cache, KiB", true}, {"bytes a point"}, {{"your blocked_sweep", {}}}};
  for (const auto& [kb, bytes] : curve) plot.series[0].points.push_back({1.0 * kb, bytes()});
  plot.series.push_back({"no reuse between planes", {{16, 40}, {512, 40}}, Plot::Style::dashes});
  plot.series.push_back({"each value once", {{16, 24}, {512, 24}}, Plot::Style::dashes});
  return Picture{"Memory traffic for a grid of 90 × 91 × 10", plot};
}

}  // namespace parlabs
