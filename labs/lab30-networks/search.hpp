// For grader.cpp: finds a network's figures from their definitions, as far as a search can go.
#pragma once

#include <algorithm>
#include <cstdint>

#include "checks/cases.hpp"
#include "models.hpp"

namespace parlabs {

struct Family {
  Topology topology;
  const char* name;
  int smallest;
  int largest_cut;  // beyond this size, the search for cuts would take too long
  int largest;
};

constexpr Family families[] = {{Topology::linear_array, "linear_array", 2, 30, 30},
                               {Topology::ring, "ring", 3, 30, 30},
                               {Topology::mesh, "mesh", 2, 7, 16},
                               {Topology::illiac_mesh, "illiac_mesh", 3, 6, 16},
                               {Topology::torus, "torus", 3, 6, 16},
                               {Topology::binary_tree, "binary_tree", 2, 5, 8},
                               {Topology::star, "star", 2, 16, 16},
                               {Topology::hypercube, "hypercube", 1, 5, 8},
                               {Topology::cube_connected_cycles, "cube_connected_cycles", 3, 4, 7}};

struct Figure {
  long long Figures::*member;
  const char* name;
  const char* meaning;
};

constexpr Figure five_figures[] = {
    {&Figures::degree, "degree", "Count the links of the busiest node that this size really has."},
    {&Figures::diameter, "diameter", "Which two nodes are farthest apart, by their shortest path?"},
    {&Figures::bisection, "bisection",
     "Count the nodes on each side of your cut: they may differ by one at most. No straight cut "
     "halves a mesh with an odd number of rows."},
    {&Figures::connectivity, "connectivity", "Here the cut may take off as little as one node."},
    {&Figures::links, "number of links", "Each link has two ends, and counts once."}};

// Tries each node on either side of a cut, and turns back once that is no better than the best.
class CutSearch {
 public:
  static constexpr int most_nodes = 64;

  CutSearch(const Adjacency& graph, int largest_side)
      : nodes_(std::ssize(graph)), largest_side_(largest_side) {
    for (int node = 0; node < nodes_; ++node) {
      for (const int other : graph[node]) linked_[node] |= Set{1} << other;
    }
    place(1, 1, 0, 0);
  }
  int fewest_links() const { return best_; }

 private:
  using Set = std::uint64_t;  // a bit for each node

  void place(int node, Set left, Set right, int cut) {
    if (cut >= best_) return;
    if (node == nodes_) {
      best_ = cut;
      return;
    }
    const Set one = Set{1} << node;
    const int on_the_left = __builtin_popcountll(left);
    if (on_the_left < largest_side_) {
      place(node + 1, left | one, right, cut + __builtin_popcountll(linked_[node] & right));
    }
    if (node - on_the_left < largest_side_) {
      place(node + 1, left, right | one, cut + __builtin_popcountll(linked_[node] & left));
    }
  }

  int nodes_;
  int largest_side_;
  Set linked_[most_nodes]{};
  int best_ = most_nodes * most_nodes;
};

// A figure of 0 is one that was not searched for.
inline Figures searched(const Graph& model, bool with_cuts) {
  const Adjacency graph = adjacency_of(model);
  const int nodes = std::ssize(graph);
  Figures figures{0, 0, 0, 0, std::ssize(model.links)};
  for (int node = 0; node < nodes; ++node) {
    figures.degree = std::max<long long>(figures.degree, std::ssize(graph[node]));
    const int farthest = std::ranges::max(distances_from(graph, node));
    figures.diameter = std::max<long long>(figures.diameter, farthest);
  }
  if (with_cuts) {
    figures.bisection = CutSearch(graph, nodes - nodes / 2).fewest_links();
    figures.connectivity = CutSearch(graph, nodes - 1).fewest_links();
  }
  return figures;
}

inline void expect_wiring(const Adjacency& graph, const Ints& pairs) {
  Adjacency lists(graph.size());
  for (std::size_t i = 0; i + 1 < pairs.size(); i += 2) lists.at(pairs[i]).push_back(pairs[i + 1]);
  for (std::size_t node = 0; node < graph.size(); ++node) {
    if (std::ranges::is_permutation(lists[node], graph[node])) continue;
    wrong(text("the neighbours of node ", node, " are ", listed(lists[node]), ", expected ",
               listed(graph[node]), " in any order"));
  }
}

// A figure of 0 in `right` is not checked.
inline Case figures_case(Topology topology, long long size, const Figures& right) {
  return {.label = text(families[static_cast<int>(topology)].name, ", size = ", size),
          .function = "figures_of",
          .arguments = {topology, size},
          .expect = [=](const Outcome& got) {
            for (const auto& [member, name, meaning] : five_figures) {
              const long long value = got.result<Figures>().*member;
              if (right.*member == 0 || value == right.*member) continue;
              wrong(text("the ", name, " is ", value, ", but a search of the network finds ",
                         right.*member, "\n", meaning));
            }
          }};
}

}  // namespace parlabs
