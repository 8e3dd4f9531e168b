// For grader.cpp: lab 31's pictures, of what the student's functions returned.
#pragma once

#include "checks/graphs.hpp"
#include "checks/spec.hpp"
#include "oracles.hpp"

namespace parlabs {

inline Graph cube_with(int dimensions, std::vector<Graph::Route> routes) {
  Graph graph = cube(dimensions);
  for (int i = 0; i < std::ssize(graph.nodes); ++i) graph.nodes[i].label = in_binary(i, dimensions);
  graph.routes = std::move(routes);
  return graph;
}

inline std::vector<Graph::Route> there_and_back(const Added& there, const Added& back) {
  return {{"there", there->result<std::vector<int>>()}, {"back", back->result<std::vector<int>>()}};
}

inline Picture xy_picture(const Added& there, const Added& back) {
  Graph mesh = numbered(lattice(4, 6, false));
  mesh.routes = there_and_back(there, back);
  return {"Your XY routes from 7 to 22, and back", mesh};
}

inline Picture ecube_picture(const Added& there, const Added& back) {
  return {"Your E-cube routes from 0110 to 1101, and back",
          cube_with(4, there_and_back(there, back))};
}

inline Picture ring_picture(int dimensions, Embedding hosts) {
  const std::string title = text("Your ring of ", hosts.size(), " nodes in a hypercube");
  if (!hosts.empty()) hosts.push_back(hosts.front());
  return {title, cube_with(dimensions, {{"the ring; a dashed step is no link", hosts}})};
}

inline Picture mesh_picture(const Embedding& hosts) {
  Graph::Route row{"row 1", {}};
  Graph::Route column{"column 2", {}};
  for (int i = 0; i < 4; ++i) {
    row.nodes.push_back(hosts.at(4 + i));
    column.nodes.push_back(hosts.at(4 * i + 2));
  }
  return {"A row and a column of your 4 by 4 mesh in a hypercube", cube_with(4, {row, column})};
}

// The guest's nodes and links, at the places of the host's nodes.
inline Picture moved(const std::string& title, Graph guest, const Graph& host,
                     const Embedding& hosts) {
  for (std::size_t node = 0; node < guest.nodes.size(); ++node) {
    guest.nodes[node].place = host.nodes.at(hosts.at(node)).place;
  }
  return {title, numbered(guest, 0.22)};
}

// One way of switching, with its times for 1, 2, 3, ... hops.
struct Arrivals {
  std::string name;
  std::vector<Added> by_hops{};
};

// In all three ways, the words come out of a link without a gap, which takes `stream`.
inline Picture arrival_picture(const std::string& label, const std::vector<Arrivals>& ways,
                               int stream) {
  Timeline chart{"time"};
  for (int colour = 0; const Arrivals& way : ways) {
    for (int hops = 1; const Added& added : way.by_hops) {
      const double end = added->result<int>();
      chart.lanes.push_back({text(way.name, ", hop ", hops++), {{end - stream, end, "", colour}}});
    }
    ++colour;
  }
  return {"When the words arrive, by your formulas: " + label, chart};
}

}  // namespace parlabs
