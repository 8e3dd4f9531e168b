// For grader.cpp: lab 27's pictures, of schedules that may be wrong in any way.
#pragma once

#include <map>

#include "checks/spec.hpp"
#include "oracles.hpp"

namespace parlabs {

inline Picture stage_chart(const Ints& stages, const Ints& entries) {
  const int depth = stages.size();
  Timeline chart{"nanoseconds"};
  for (int stage = 0; stage < depth; ++stage) {
    chart.lanes.push_back({text("stage ", stage, ": ", stages[stage], " ns")});
  }
  for (int at = 0; at < std::ssize(entries); ++at) {
    const int item = at / depth;
    const int stage = at % depth;
    const double done = 1.0 * entries[at] + stages[stage];
    auto& spans = chart.lanes[stage].spans;
    spans.push_back({1.0 * entries[at], done, text(item), item});
    if (stage + 1 < depth && entries.at(at + 1) > done) {
      spans.push_back({done, 1.0 * entries[at + 1], "", Timeline::waiting});
    }
  }
  return {"Your pipeline. Grey: done, but the next stage is not free", chart};
}

// Adds a lane for each of the core's slots, and more if the schedule overfills a cycle.
inline void add_slots(Timeline& chart, const std::string& name, const Core& core,
                      const std::vector<Instruction>& program, const Ints& cycles) {
  const int first = chart.lanes.size();
  const auto lane = [&](int slot) -> Timeline::Lane& {
    while (std::ssize(chart.lanes) <= first + slot) {
      chart.lanes.push_back({text(name, ", slot ", std::ssize(chart.lanes) - first)});
    }
    return chart.lanes[first + slot];
  };
  lane(core.width - 1);
  std::map<int, int> used;
  for (int i = 0; i < std::ssize(program); ++i) {
    const int cycle = cycles.at(i);
    lane(used[cycle]++).spans.push_back({1.0 * cycle, cycle + 1.0, text(i), program[i].thread});
  }
}

}  // namespace parlabs
