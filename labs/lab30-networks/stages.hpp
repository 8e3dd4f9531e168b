// For grader.cpp: a multistage network as a real graph, and a search for the way through it.
#pragma once

#include <algorithm>

#include "checks/cases.hpp"
#include "checks/graphs.hpp"
#include "multistage.hpp"

namespace parlabs {

// Node stage * 2^stages + line is that line behind that many stages. Links lead to the next stage.
inline Graph model_of(Multistage network, int stages) {
  const int count = 1 << stages;
  Graph graph;
  for (int stage = 0; stage <= stages; ++stage) {
    for (int line = 0; line < count; ++line) {
      graph.nodes.push_back({{3.0 * stage, 1.0 * line}, text(line)});
    }
  }
  for (int stage = 0, group = count; stage < stages; ++stage, group /= 2) {
    // Each switch takes a line from the upper half of a group, and its twin from the lower half.
    const int half = (network == Multistage::omega ? count : group) / 2;
    for (int first = 0, unused = 0; first < count; first += 2 * half) {
      for (int line = first; line < first + half; ++line) {
        const std::vector<int> in{line, line + half};
        std::vector<int> out = in;
        if (network == Multistage::omega) out = {unused++, unused++};
        for (const int from : in) {
          for (const int to : out) {
            graph.links.push_back({stage * count + from, (stage + 1) * count + to});
          }
        }
      }
    }
  }
  return graph;
}

// The nodes of the one way from `start` to `goal`. Links are in the order of the stages.
inline std::vector<int> way_through(const Graph& graph, int start, int goal) {
  std::vector<int> before(graph.nodes.size(), -1);
  before[start] = start;
  for (const Graph::Link& link : graph.links) {
    if (before[link.from] >= 0) before[link.to] = link.from;
  }
  std::vector<int> way;
  for (int node = goal; node != start; node = before[node]) way.insert(way.begin(), node);
  return way;
}

inline Case lines_case(const std::string& label, Multistage network, int stages, const Graph& model,
                       int from, int to) {
  const int count = 1 << stages;
  Ints lines = way_through(model, from, stages * count + to);
  for (int& line : lines) line %= count;
  const auto expect = [lines](const Outcome& got) {
    if (got.result<Ints>() == lines) return;
    wrong(text("the lines are ", listed(got.result<Ints>()), ", but the one way through is ",
               listed(lines)));
  };
  return {.label = text(label, ", input = ", from, ", output = ", to),
          .function = "lines_taken",
          .arguments = {network, stages, from, to},
          .expect = expect};
}

inline Case load_case(const std::string& label, Multistage network, int stages, const Graph& model,
                      const Ints& outputs) {
  const int count = 1 << stages;
  Ints load(model.nodes.size());
  for (int from = 0; from < count; ++from) {
    for (const int node : way_through(model, from, stages * count + outputs[from])) ++load[node];
  }
  const auto expect = [worst = std::ranges::max(load)](const Outcome& got) {
    if (got.result<int>() == worst) return;
    wrong(text("worst_load is ", got.result<int>(), ", expected ", worst,
               "\nCount the messages on each line, for each stage on its own."));
  };
  return {.label = text(label, ", outputs = ", listed(outputs)),
          .function = "worst_load",
          .arguments = {network, stages, outputs},
          .expect = expect};
}

}  // namespace parlabs
