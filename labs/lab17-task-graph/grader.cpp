// What lab 17 asks for.
#include <algorithm>

#include "checks/spec.hpp"
#include "graph.hpp"
#include "tree.hpp"

namespace parlabs {
namespace {

using Ints = std::vector<int>;
using Graph = std::vector<Task>;

// `combine` does the computing, so every answer takes the same steps, and more is padding.
constexpr double credited_loops = 1.25;

// Each task needs two of the `reach` tasks before it.
Graph tangle(Random& random, int tasks, int reach) {
  Graph graph{{0, 0, 0}};
  for (int i = 1; i <= tasks; ++i) {
    const Ints needs = random.integers(2, std::max(0, i - reach), i - 1);
    graph.push_back({random.integer(1, 9), needs[0], needs[1]});
  }
  return graph;
}

// Eight chains, so that 8 threads always have room for every ready task. Each level has one long
// task, and each task also needs some task from `lag` levels before.
Graph lanes(Random& random, int lag) {
  Graph graph{{0, 0, 0}};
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
Times act_out(Graph graph) {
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

std::string label_of(const Graph& graph) {
  if (graph.size() > 5) return count_of(graph.size() - 1, "task");
  std::string label = "tasks = {{0, 0, 0}";
  for (std::size_t i = 1; i < graph.size(); ++i) {
    label += ", " + listed(Ints{graph[i].steps, graph[i].left, graph[i].right});
  }
  return label + "}";
}

Case on_graph(const std::string& function, const Graph& graph,
              std::function<void(const Outcome&)> expect) {
  return {.label = label_of(graph),
          .function = function,
          .arguments = {graph},
          .expect = std::move(expect)};
}

void expect_path(const Graph& graph, const Ints& path, int span) {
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

void specify_span(Spec& spec) {
  std::vector<Graph> graphs = {{{0, 0, 0}, {3, 0, 0}},
                               {{0, 0, 0}, {5, 0, 0}, {2, 0, 0}},
                               {{0, 0, 0}, {1, 0, 0}, {2, 1, 1}, {7, 0, 0}, {1, 2, 3}},
                               {{0, 0, 0}}};
  for (const int tasks : {4, 4, 9, 9, 30, 60}) graphs.push_back(tangle(spec.random, tasks, 12));
  graphs.push_back(tangle(spec.random, 200, 3));
  for (const Graph& graph : graphs) {
    const Times times = act_out(graph);
    spec.check(on_graph("work_of", graph, [=](const Outcome& got) {
      expect_equal("the work", got.result<int>(), times.work);
    }));
    spec.check(on_graph("span_of", graph, [=](const Outcome& got) {
      expect_equal("the span", got.result<int>(), times.span);
    }));
    spec.check(on_graph("critical_path", graph, [=](const Outcome& got) {
      expect_path(graph, got.result<Ints>(), times.span);
    }));
  }
}

Case run(Random& random, const Graph& graph, int threads) {
  Ints values = output<int>(graph.size()).as<Ints>();
  values[0] = random.integer(0, 999'999);
  Case test{text(label_of(graph), ", ", count_of(threads, "thread")), "run_graph", threads};
  test.arguments = {graph, values};
  for (std::size_t i = 1; i < graph.size(); ++i) {
    values[i] = combine(values[graph[i].left], values[graph[i].right], graph[i].steps);
  }
  test.expect = [=](const Outcome& got) { expect_equal("values", got.result<Ints>(), values); };
  return test;
}

void specify_graph(Spec& spec) {
  Random& random = spec.random;
  spec.check(run(random, tangle(random, 1, 1), 1));
  spec.check(run(random, tangle(random, 3, 2), 1));
  spec.check(run(random, tangle(random, 0, 1), 2));
  // The last task needs the one before it, on one side only.
  spec.check(run(random, {{0, 0, 0}, {5, 0, 0}, {5, 1, 0}}, 2));
  spec.check(run(random, {{0, 0, 0}, {5, 0, 0}, {5, 0, 1}}, 3));
  spec.check(run(random, tangle(random, 9, 4), 8));
  spec.check(run(random, tangle(random, 30, 12), 5));

  Random same_for_all(1);  // the budget's label gives this graph's work over span
  const Graph known = lanes(same_for_all, 3);
  spec.speedup(run(random, known, 1), run(random, known, spec.team), act_out(known).work,
               credited_loops);
  const Graph fresh = lanes(random, 2);
  const Timed timed = spec.time(run(random, fresh, 8));
  constexpr double step_seconds = 1e-9;  // on the virtual clock
  spec.measure("spans", timed.largest("virtual_seconds") / (act_out(fresh).span * step_seconds));
}

int hash_of(const int* first, const int* last) {
  if (last - first < 2) return first == last ? 0 : *first;
  const int* middle = first + (last - first) / 2;
  return combine(hash_of(first, middle), hash_of(middle, last), tree_steps);
}

Case tree(Random& random, int n, int threads) {
  const Ints words = random.integers(n, 0, 999'999'999);
  Case test{
      text(count_of(n, "word"), ", ", count_of(threads, "thread")), "tree_hash", threads, {words}};
  test.expect = [n, hash = hash_of(words.data(), words.data() + n)](const Outcome& got) {
    if (got.result<int>() == hash) return;
    wrong(text("the hash is ", got.result<int>(), ", expected ", hash,
               n > 1 ? "\nA task's result arrives only in a shared variable, and only after a wait."
                     : ""));
  };
  return test;
}

void specify_tree(Spec& spec) {
  // The last is above any cut-off that is fast enough.
  constexpr int sizes[][2] = {{1, 1}, {3, 1}, {0, 2}, {1, 3}, {2, 2}, {37, 3}, {601, 5}, {8209, 8}};
  for (const auto& [n, threads] : sizes) spec.check(tree(spec.random, n, threads));
  constexpr int n = 31'991;
  spec.speedup(tree(spec.random, n, 1), tree(spec.random, n, spec.team), n * tree_steps,
               credited_loops);
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["span"] = parlabs::specify_span;
  parts["graph"] = parlabs::specify_graph;
  parts["tree"] = parlabs::specify_tree;
}
