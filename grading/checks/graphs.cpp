#include "checks/graphs.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace parlabs {
namespace {

bool lies_between(Point middle, Point from, Point to) {
  const double first = std::hypot(middle.x - from.x, middle.y - from.y);
  const double second = std::hypot(to.x - middle.x, to.y - middle.y);
  return first > 0 && second > 0 &&
         first + second < 1.001 * std::hypot(to.x - from.x, to.y - from.y);
}

}  // namespace

Graph chain(int count, bool closed) {
  Graph graph;
  for (int i = 0; i < count; ++i) graph.nodes.push_back({{1.0 * i, 0}, ""});
  for (int i = 1; i < count; ++i) graph.links.push_back({i - 1, i});
  if (closed) graph.links.push_back({count - 1, 0});
  return graph;
}

Graph product(const Graph& outer, const Graph& inner, Point step) {
  const int count = std::ssize(inner.nodes);
  Graph graph;
  for (int copy = 0; copy < std::ssize(outer.nodes); ++copy) {
    for (const auto& [place, label, notes] : inner.nodes) {
      graph.nodes.push_back({{place.x + copy * step.x, place.y + copy * step.y}, label});
    }
    for (const Graph::Link& link : inner.links) {
      graph.links.push_back({copy * count + link.from, copy * count + link.to});
    }
  }
  for (const Graph::Link& link : outer.links) {
    for (int i = 0; i < count; ++i) {
      graph.links.push_back({link.from * count + i, link.to * count + i});
    }
  }
  return graph;
}

Graph lattice(int rows, int columns, bool closed) {
  return product(chain(rows, closed), chain(columns, closed), {0, 1});
}

Graph cube(int dimensions) {
  constexpr Point steps[] = {{10, 0}, {0, 10}, {4.5, -4}, {19, 3}};  // a picture shows up to four
  Graph graph = chain(1, false);
  for (int i = 0; i < dimensions; ++i) graph = product(chain(2, false), graph, steps[i % 4]);
  return graph;
}

Adjacency adjacency_of(const Graph& graph) {
  Adjacency lists(graph.nodes.size());
  for (const Graph::Link& link : graph.links) {
    lists.at(link.from).push_back(link.to);
    lists.at(link.to).push_back(link.from);
  }
  return lists;
}

std::vector<int> distances_from(const Adjacency& graph, int start) {
  std::vector<int> distances(graph.size(), -1);
  distances.at(start) = 0;
  std::vector<int> reached{start};
  for (std::size_t next = 0; next < reached.size(); ++next) {
    const int node = reached[next];
    for (const int other : graph[node]) {
      if (distances[other] >= 0) continue;
      distances[other] = distances[node] + 1;
      reached.push_back(other);
    }
  }
  return distances;
}

Graph numbered(Graph graph, double bend) {
  for (int number = 0; Graph::Node & node : graph.nodes) node.label = std::to_string(number++);
  for (Graph::Link& link : graph.links) {
    const auto is_in_the_way = [&](const Graph::Node& node) {
      return lies_between(node.place, graph.nodes.at(link.from).place,
                          graph.nodes.at(link.to).place);
    };
    if (std::ranges::any_of(graph.nodes, is_in_the_way)) link.bend = bend;
  }
  return graph;
}

}  // namespace parlabs
