// For grader.cpp: how it knows what is right. Each takes another route than an answer would.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "checks/cases.hpp"
#include "issue.hpp"
#include "predictor.hpp"

namespace parlabs {

struct Flow {
  Ints entries;  // item by item, and for each stage by stage
  int end = 0;
};

// Runs the stages one nanosecond at a time, with at most `room` items under way.
inline Flow run_stages(const Ints& stages, int items, int room) {
  const int depth = stages.size();
  Flow flow{Ints(items * depth)};
  Ints holds(depth, none);
  Ints work_left(depth);
  for (int started = 0, done = 0;; ++flow.end) {
    const auto enter = [&](int item, int stage) {
      holds[stage] = item;
      work_left[stage] = stages[stage];
      flow.entries[item * depth + stage] = flow.end;
    };
    for (int stage = depth - 1; stage >= 0; --stage) {
      if (holds[stage] == none || --work_left[stage] > 0) continue;
      if (stage + 1 == depth) {
        ++done;
      } else if (holds[stage + 1] == none) {
        enter(holds[stage], stage + 1);
      } else {
        continue;
      }
      holds[stage] = none;
    }
    if (done == items) return flow;
    if (holds[0] == none && started < std::min(items, done + room)) enter(started++, 0);
  }
}

// Keeps no counters. Looking back over the branches that shared this one's, the first outcome to
// lead by two decides; what came before that has been forgotten.
inline bool expected_taken(const std::vector<Branch>& trace, const Ints& counter_of, int branch) {
  int lead = 0;
  for (int before = branch - 1; before >= 0 && lead != 2 && lead != -2; --before) {
    if (counter_of[before] == counter_of[branch]) lead += trace[before].taken ? 1 : -1;
  }
  return lead > 0;
}

// What forbids instruction i to issue in a cycle, if the others issue as `cycles` says. A schedule
// is right if something forbids every cycle before an instruction's own, and nothing that one.
inline std::string obstacle(const std::vector<Instruction>& program, const Core& core,
                            const Ints& cycles, int i, int cycle) {
  for (const int needed : {program[i].left, program[i].right}) {
    if (needed == none || cycles[needed] + program[needed].latency <= cycle) continue;
    return text("the result of instruction ", needed, " comes in cycle ",
                cycles[needed] + program[needed].latency);
  }
  const auto turn = [&](int j) {
    return std::pair((program[j].thread + core.threads - cycle % core.threads) % core.threads, j);
  };
  Ints ahead;
  for (int j = 0; j < std::ssize(program); ++j) {
    const bool same_thread = program[j].thread == program[i].thread;
    if (same_thread && j < i && cycles[j] > cycle) {
      return text("its thread has not issued instruction ", j, " yet");
    }
    if (cycles[j] != cycle || turn(j) >= turn(i)) continue;
    if (!same_thread && !core.simultaneous) {
      return text("thread ", program[j].thread, " is asked earlier, and has that cycle to itself");
    }
    ahead.push_back(j);
  }
  return std::ssize(ahead) < core.width ? "" : "that cycle is filled by " + listed(ahead);
}

}  // namespace parlabs
