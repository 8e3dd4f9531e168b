// What lab 17 asks for.

#include "checks/cases.hpp"
#include "oracles.hpp"
#include "tree.hpp"

namespace parlabs {
namespace {

// `combine` does the computing, so every answer takes the same steps, and more is padding.
constexpr double credited_loops = 1.25;

std::string label_of(const Tasks& graph) {
  if (graph.size() > 5) return count_of(graph.size() - 1, "task");
  std::string label = "tasks = {{0, 0, 0}";
  for (std::size_t i = 1; i < graph.size(); ++i) {
    label += ", " + listed(Ints{graph[i].steps, graph[i].left, graph[i].right});
  }
  return label + "}";
}

Case on_graph(const std::string& function, const Tasks& graph, Expectation expect) {
  return {.label = label_of(graph),
          .function = function,
          .arguments = {graph},
          .expect = std::move(expect)};
}

void specify_span(Spec& spec) {
  std::vector<Tasks> graphs = {{{0, 0, 0}, {3, 0, 0}},
                               {{0, 0, 0}, {5, 0, 0}, {2, 0, 0}},
                               {{0, 0, 0}, {1, 0, 0}, {2, 1, 1}, {7, 0, 0}, {1, 2, 3}},
                               {{0, 0, 0}}};
  for (const int tasks : {4, 4, 9, 9, 30, 60}) graphs.push_back(tangle(spec.random, tasks, 12));
  graphs.push_back(tangle(spec.random, 200, 3));
  for (const Tasks& graph : graphs) {
    const Times times = act_out(graph);
    spec.check(on_graph("work_of", graph, expecting("the work", times.work)));
    spec.check(on_graph("span_of", graph, expecting("the span", times.span)));
    spec.check(on_graph("critical_path", graph, [=](const Outcome& got) {
      expect_path(graph, got.result<Ints>(), times.span);
    }));
  }
}

Case run(Random& random, const Tasks& graph, int threads) {
  Ints values = output<int>(graph.size()).as<Ints>();
  values[0] = random.integer(0, 999'999);
  const Values arguments = {graph, values};
  for (std::size_t i = 1; i < graph.size(); ++i) {
    values[i] = combine(values[graph[i].left], values[graph[i].right], graph[i].steps);
  }
  return team_case("run_graph", label_of(graph), threads, arguments, expecting("values", values));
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
  const Tasks known = lanes(same_for_all, 3);
  spec.speedup(run(random, known, 1), run(random, known, spec.team), act_out(known).work,
               credited_loops);
  const Tasks fresh = lanes(random, 2);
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
  const auto expect = [n, hash = hash_of(words.data(), words.data() + n)](const Outcome& got) {
    if (got.result<int>() == hash) return;
    wrong(text("the hash is ", got.result<int>(), ", expected ", hash,
               n > 1 ? "\nA task's result arrives only in a shared variable, and only after a wait."
                     : ""));
  };
  return team_case("tree_hash", count_of(n, "word"), threads, {words}, expect);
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
