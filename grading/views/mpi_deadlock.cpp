// A deadlock as a graph of which rank waits for which.
#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <utility>

#include "process/strings.hpp"
#include "process/words.hpp"
#include "views/mpi_traces.hpp"
#include "views/mpi_views.hpp"

namespace parlabs {
namespace mpi_views {
namespace {

using Reason = Stall::Reason;
using Ranks = std::vector<int>;

constexpr int chain_colour = 1;
constexpr int other_colour = -1;
constexpr std::size_t longest_chain = 8;  // in nodes
constexpr std::size_t most_nodes = 12;

bool waits(const Stall& stall) {
  return stall.reason != Reason::runs && stall.reason != Reason::has_ended;
}

// The ranks that each node stands for. The chain's come first, with its middle merged if it is
// long.
struct Nodes {
  std::vector<Ranks> ranks;
  std::size_t of_chain = 0;
};

Nodes nodes_of(const Deadlock& deadlock) {
  const Ranks& chain = deadlock.chain;
  Nodes nodes;
  for (std::size_t link = 0; link < chain.size(); ++link) {
    const bool is_merged = chain.size() > longest_chain && link > 3 && link + 2 < chain.size();
    if (!is_merged) nodes.ranks.emplace_back();
    nodes.ranks.back().push_back(chain[link]);
  }
  nodes.of_chain = nodes.ranks.size();
  std::set<int> placed(chain.begin(), chain.end());
  const int end = deadlock.stalls[chain.back()].target;
  if (end >= 0 && placed.insert(end).second) nodes.ranks.push_back({end});
  // The other ranks share a node for each line. Those that do not wait matter only to a wildcard.
  std::map<std::string, std::size_t> node_at;
  for (int rank = 0; rank < std::ssize(deadlock.stalls); ++rank) {
    if (placed.contains(rank) || (end >= 0 && !waits(deadlock.stalls[rank]))) continue;
    const std::size_t next = std::min(nodes.ranks.size(), most_nodes - 1);
    const std::size_t node = node_at.try_emplace(deadlock.sites[rank].name(), next).first->second;
    if (node == nodes.ranks.size()) nodes.ranks.emplace_back();
    nodes.ranks[node].push_back(rank);
  }
  for (Ranks& ranks : nodes.ranks) std::ranges::sort(ranks);
  return nodes;
}

std::string purpose_of(const Stall& stall) {
  const std::string other = stall.target < 0 ? "any rank" : text("rank ", stall.target);
  if (stall.reason == Reason::meets) return "for " + other + " to join";
  return text("for ", other, stall.reason == Reason::sends ? " to receive, " : " to send, ",
              stall.tag < 0 ? "any tag" : text("tag ", stall.tag));
}

std::vector<std::string> notes_on(const Ranks& ranks, const Deadlock& deadlock) {
  const Stall& stall = deadlock.stalls[ranks.front()];
  const CallSite& site = deadlock.sites[ranks.front()];
  if (!std::ranges::all_of(ranks,
                           [&](int rank) { return deadlock.sites[rank].name() == site.name(); })) {
    return {name_ranks(ranks) + ", stuck or ended", "on several lines"};
  }
  std::vector<std::string> notes;
  if (!waits(stall)) {
    notes = {(ranks.size() == 1 ? "has" : name_ranks(ranks) + " have") +
             (site.function.empty() ? " returned" : " ended")};
    if (!site.function.empty()) notes.push_back("in " + site.function);
  } else if (ranks.size() == 1) {
    notes = {"waits in " + site.function, purpose_of(stall)};
  } else {
    notes = {name_ranks(ranks) + " wait", "in " + site.function};
  }
  if (site.place.line > 0) notes.push_back(site.line());
  return notes;
}

// Clockwise round an oval, in two columns, so that each node has room for notes at its side.
Point place_of(int node, int nodes) {
  const int rows = (nodes + 1) / 2;
  const bool is_left = node == 0 || node > rows;
  const int row = node == 0 ? 0 : is_left ? 2 * rows - node : node - 1;
  const double height = (2.0 * row + 1) / rows - 1;
  return {(is_left ? -1 : 1) * (0.3 + 0.9 * std::sqrt(1 - height * height)), 1.0 * row};
}

Graph graph_of(const Deadlock& deadlock, bool is_cycle) {
  const auto [nodes, of_chain] = nodes_of(deadlock);
  Graph graph{.legend = {{chain_colour, is_cycle ? "waits for, in the cycle" : "waits for"}}};
  std::map<int, int> node_of;
  for (int node = 0; node < std::ssize(nodes); ++node) {
    for (const int rank : nodes[node]) node_of[rank] = node;
    graph.nodes.push_back({place_of(node, static_cast<int>(nodes.size())),
                           nodes[node].size() == 1 ? text(nodes[node][0]) : "...",
                           notes_on(nodes[node], deadlock)});
  }
  std::set<std::pair<int, int>> drawn;
  for (const auto& [rank, from] : node_of) {
    const Stall& stall = deadlock.stalls[rank];
    if (!waits(stall)) continue;
    const bool is_last = rank == deadlock.chain.back();
    for (const auto& [target, to] : node_of) {
      const bool is_awaited = stall.target < 0 ? is_last && to != from : target == stall.target;
      const bool is_within = from == to && nodes[from].size() > 1;
      if (!is_awaited || is_within || !drawn.emplace(from, to).second) continue;
      graph.arrows.push_back(
          {from, to, std::cmp_less(from, of_chain) ? chain_colour : other_colour});
    }
  }
  if (std::ranges::count(graph.arrows, other_colour, &Graph::Arrow::colour) > 0) {
    graph.legend.push_back({other_colour, "is held up too"});
  }
  return graph;
}

std::string cause_in(const Deadlock& deadlock) {
  const int first = deadlock.chain.front();
  const int last = deadlock.chain.back();
  const int end = deadlock.stalls[last].target;
  const std::string call = deadlock.sites[last].name();
  if (end == last) return text("Rank ", last, " waits for itself, in ", call, ".");
  if (end == first) {
    std::set<std::string> calls;
    for (const int rank : deadlock.chain) calls.insert(deadlock.sites[rank].name());
    return text("The waits of ", deadlock.chain.size(),
                " ranks form a cycle, so none of them can go on. They are in ",
                shortened(joined({calls.begin(), calls.end()}, " and "), 300), ".");
  }
  return text("There is no cycle: rank ", last, " waits in ", call,
              end < 0 ? " for any rank, and none is left to send."
                      : text(" for rank ", end, ", which has ended."));
}

}  // namespace
}  // namespace mpi_views

std::vector<View> deadlock_views(const std::vector<Trace>& traces) {
  using namespace mpi_views;
  const std::optional<Deadlock> deadlock = read_deadlock(traces);
  if (!deadlock) return {};
  const bool is_cycle = deadlock->stalls[deadlock->chain.back()].target == deadlock->chain.front();
  std::string caption =
      "An arrow leads from a rank to one that it waits for. " + cause_in(*deadlock);
  const Graph graph = graph_of(*deadlock, is_cycle);
  if (std::ranges::count(graph.nodes, "...", &Graph::Node::label) > 0) {
    caption += " A circle with dots stands for several ranks, without the waits among them.";
  }
  return {{"The deadlock: who waits for whom", caption, graph}};
}

}  // namespace parlabs
