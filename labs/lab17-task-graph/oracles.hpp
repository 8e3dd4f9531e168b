// For grader.cpp: graphs of tasks, and their work and span from acting them out.
#pragma once

#include <algorithm>

#include "checks/cases.hpp"
#include "graph.hpp"

namespace parlabs {

using Tasks = std::vector<Task>;

// Each task needs two of the `reach` tasks before it.
inline Tasks tangle(Random& random, int tasks, int reach) {
  Tasks graph{{0, 0, 0}};
  for (int i = 1; i <= tasks; ++i) {
    const Ints needs = random.integers(2, std::max(0, i - reach), i - 1);
    graph.push_back({random.integer(1, 9), needs[0], needs[1]});
  }
  return graph;
}

// Eight chains, so that 8 threads always have room for every ready task. Each level has one long
// task, and each task also needs some task from `lag` levels before.
inline Tasks lanes(Random& random, int lag) {
  Tasks graph{{0, 0, 0}};
  for (int i = 1; i <= 15 * 8; ++i) {
    const int level = (i - 1) / 8;
    const int across = level < lag ? 0 : (level - lag) * 8 + random.integer(1, 8);
    Task task{(i - 1) % 8 == 3 * level % 8 ? 240'000 : 30'000, std::max(0, i - 8), across};
    if (random.integer(0, 1) == 0) std::swap(task.left, task.right);
    graph.push_back(task);
  }
  return graph;
}

struct Times {
  int work = 0;
  int span = 0;
};

// Acts the graph out with a thread for every task, from one task's end to the next.
inline Times act_out(Tasks graph) {
  for (Times times;;) {
    std::vector<Task*> running;
    int moment = 1 << 30;
    for (Task& task : graph) {
      if (task.steps == 0 || graph[task.left].steps + graph[task.right].steps > 0) continue;
      running.push_back(&task);
      moment = std::min(moment, task.steps);
    }
    if (running.empty()) return times;
    for (Task* task : running) task->steps -= moment;
    times.work += moment * running.size();
    times.span += moment;
  }
}

inline void expect_path(const Tasks& graph, const Ints& path, int span) {
  const std::string name = "the path " + listed(path);
  int steps = 0;
  for (int before = -1; const int at : path) {
    if (at < 0 || at >= std::ssize(graph)) wrong(text(name, " has ", at, ", which is no task"));
    if (before >= 0 && (at == 0 || (graph[at].left != before && graph[at].right != before))) {
      wrong(text("in ", name, ", task ", at, " follows task ", before, ", but does not need it"));
    }
    steps += graph[at].steps;
    before = at;
  }
  if (steps != span) wrong(text(name, " takes ", steps, " steps, but the span is ", span));
}

}  // namespace parlabs
