// For grader.cpp: checks and measures the student's results on the real graphs, with no formula.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <map>

#include "checks/cases.hpp"
#include "checks/graphs.hpp"
#include "routing.hpp"

namespace parlabs {

// Only one route is shortest and keeps to the order of the dimensions. In both networks, a hop in a
// later dimension changes the node's number by more.
inline void expect_route(const Adjacency& network, int from, int to, const std::vector<int>& route,
                         const std::string& order) {
  const std::string name = "the route " + listed(route);
  if (route.empty() || route.front() != from || route.back() != to) {
    wrong(text(name, " should begin with ", from, " and end with ", to));
  }
  for (std::size_t i = 1; i < route.size(); ++i) {
    if (std::ranges::count(network[route[i - 1]], route[i]) > 0) continue;
    wrong(text(name, " goes from ", route[i - 1], " to ", route[i], ", where there is no link"));
  }
  if (const int fewest = distances_from(network, from)[to]; std::ssize(route) - 1 > fewest) {
    wrong(text(name, " has ", count_of(route.size() - 1, "hop"), ", but ", fewest, " will do"));
  }
  for (std::size_t i = 2; i < route.size(); ++i) {
    if (std::abs(route[i] - route[i - 1]) >= std::abs(route[i - 1] - route[i - 2])) continue;
    wrong(text(name, " turns back to an earlier dimension at node ", route[i - 1], "\n", order));
  }
}

inline std::string in_binary(int number, int bits) {
  return bits == 0 ? "" : text(in_binary(number / 2, bits - 1), number % 2);
}

// Finds where a word stands in the Gray code: each of its ones has put it behind a mirror.
inline void expect_gray(int word, int i, int d) {
  if (word < 0 || word >= 1 << d) {
    wrong(text("gray is ", word, ", which is no word of ", count_of(d, "bit")));
  }
  int entry = 0;
  for (int bit = 1; bit <= word; bit *= 2) {
    if ((word & bit) != 0) entry = 2 * bit - 1 - entry;
  }
  if (entry == i) return;
  wrong(text("gray is ", word, ", and ", in_binary(word, d), " is entry ", entry,
             " of the reflected code"));
}

inline void expect_embedding(const Graph& guest, const Graph& host, const Embedding& hosts) {
  expect_equal("the embedding's length", std::ssize(hosts), std::ssize(guest.nodes));
  std::map<int, int> guest_on;
  for (int node = 0; node < std::ssize(hosts); ++node) {
    const std::string put = text("node ", node, " is put on ", hosts[node]);
    if (hosts[node] < 0 || hosts[node] >= std::ssize(host.nodes)) {
      wrong(text(put, ", but the host's nodes are 0 to ", host.nodes.size() - 1));
    }
    if (const auto [first, is_new] = guest_on.emplace(hosts[node], node); !is_new) {
      wrong(text(put, ", where node ", first->second, " is already"));
    }
  }
}

struct Strain {
  int dilation = 0;
  int congestion = 0;
};

// Lays each of the guest's links along a shortest path, from its lower-numbered end. Of the hops
// that bring it nearer, it takes the one in the earliest dimension.
inline Strain strain_of(const Graph& guest, const Graph& host, const Embedding& hosts) {
  const Adjacency network = adjacency_of(host);
  Strain strain;
  std::map<std::pair<int, int>, int> load;
  for (const Graph::Link& link : guest.links) {
    const std::vector<int> left = distances_from(network, hosts[std::max(link.from, link.to)]);
    int node = hosts[std::min(link.from, link.to)];
    strain.dilation = std::max(strain.dilation, left[node]);
    while (left[node] > 0) {
      const int next = std::ranges::min(network[node], {}, [&](int other) {
        return std::pair(left[other], std::abs(other - node));
      });
      strain.congestion = std::max(strain.congestion, ++load[std::minmax(node, next)]);
      node = next;
    }
  }
  return strain;
}

// Moves a message over each link in turn, one flit of one word at a time. A node holds a flit until
// the last of its packet is in; with a `packet` of 0, it holds none.
inline int last_flit_arrives(const Costs& costs, int words, int hops, int packet) {
  std::vector<int> may_leave(words, costs.ts);
  std::vector<int> is_in(words);
  for (int hop = 0; hop < hops; ++hop) {
    for (int flit = 0, link_is_free = 0; flit < words; ++flit) {
      const int leaves = std::max(may_leave[flit], link_is_free);
      link_is_free = leaves + costs.tw;
      may_leave[flit] = leaves + costs.th;
      is_in[flit] = link_is_free + costs.th;
    }
    for (int flit = words - 1, whole = 0; packet > 0 && flit >= 0; --flit) {
      if (flit == words - 1 || (flit + 1) % packet == 0) whole = is_in[flit];
      may_leave[flit] = whole;
    }
  }
  return is_in.back();
}

inline Case route(const Graph& network, Case test, int from, int to, const std::string& order) {
  test.label += text(", from = ", from, ", to = ", to);
  test.arguments.insert(test.arguments.end(), {from, to});
  test.expect = [=, links = adjacency_of(network)](const Outcome& got) {
    expect_route(links, from, to, got.result<Ints>(), order);
  };
  return test;
}

// Any embedding is right. For `time`, it is made again and measured.
struct Embedded {
  Added checked;
  Cost dilation;
  Cost congestion;
};

inline Embedded embed(Spec& spec, const std::string& function, int first, int second,
                      const Graph& guest, const Graph& host) {
  Case test{text(function, "(", first, ", ", second, ")"), function, 1, {first, second}};
  test.expect = [=](const Outcome& got) { expect_embedding(guest, host, got.result<Embedding>()); };
  const Timed timed = spec.time(test);
  spec.counts_results = true;
  const auto strain = [=] { return strain_of(guest, host, timed->result<Embedding>()); };
  return {spec.check(test), Cost([=] { return strain().dilation; }),
          Cost([=] { return strain().congestion; })};
}

// `packet` is the words that a node waits for.
inline Case journey(const std::string& function, const Costs& costs, int words, int hops,
                    int packet) {
  return {
      .label =
          text("ts = ", costs.ts, ", th = ", costs.th, ", tw = ", costs.tw, ", words = ", words,
               ", hops = ", hops, function == "in_packets" ? text(", packet = ", packet) : ""),
      .function = function,
      .arguments = {costs, words, hops, packet},
      .expect = [=](const Outcome& got) {
        const int arrival = last_flit_arrives(costs, words, hops, packet);
        if (got.result<int>() == arrival) return;
        wrong(text(function, " is ", got.result<int>(), ", but the last flit is in at ", arrival));
      }};
}

}  // namespace parlabs
