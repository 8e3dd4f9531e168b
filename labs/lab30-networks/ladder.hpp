// For grader.cpp: networks too large to search, and digests that tell whether their figures are
// right without saying what they are.
#pragma once

#include <cstdint>
#include <vector>

#include "checks/cases.hpp"
#include "search.hpp"

namespace parlabs {

// Rung r has a network of each topology with about 2^r nodes. Odd and even sizes take turns.
constexpr int lowest_rung = 8;
constexpr int highest_rung = 36;

inline long long size_on_rung(Topology topology, int rung) {
  using enum Topology;
  if (topology == binary_tree || topology == hypercube) return rung;
  if (topology == cube_connected_cycles) return rung - 5;
  const bool square = topology == mesh || topology == illiac_mesh || topology == torus;
  return (1LL << (square ? rung / 2 : rung)) + rung;
}

// Of one figure's values on all the rungs, from the lowest up.
inline std::uint32_t digest_of(const std::vector<long long>& values) {
  std::uint64_t state = 1;
  for (const long long value : values) {
    state = (state + value) * 0x9E3779B97F4A7C15;
    state ^= state >> 29;
  }
  return state >> 32;
}

// A row for each topology, and a column for each member of Figures.
constexpr std::uint32_t right_digests[9][5] = {
    {0x06660693, 0xF16431FE, 0x2B3DD8E4, 0x2B3DD8E4, 0xF16431FE},
    {0x06660693, 0x14FE0940, 0x06660693, 0x06660693, 0x2C3644AA},
    {0xF6870776, 0x7A226C9B, 0x9DB1C797, 0x06660693, 0xD27C29FB},
    {0xF6870776, 0x524BE394, 0xAABBC562, 0xF6870776, 0x033D349F},
    {0xF6870776, 0xB9F76CE8, 0xAABBC562, 0xF6870776, 0x033D349F},
    {0x5B239E4A, 0xFC3EE1A6, 0x2B3DD8E4, 0x2B3DD8E4, 0xE0774068},
    {0xF16431FE, 0x06660693, 0x14FE0940, 0x2B3DD8E4, 0xF16431FE},
    {0xB8394338, 0xB8394338, 0xBA6A2FC4, 0xB8394338, 0x64FDCE07},
    {0x5B239E4A, 0x002C3E5E, 0x3771F2BF, 0x5B239E4A, 0x59D8E2DF},
};

// `got` has the figures of all the networks, rung after rung.
inline void expect_digests(const std::vector<Figures>& got) {
  for (std::size_t row = 0; row < std::size(families); ++row) {
    for (int column = 0; const Figure& figure : five_figures) {
      std::vector<long long> values;
      for (std::size_t i = row; i < got.size(); i += std::size(families)) {
        values.push_back(got[i].*figure.member);
      }
      if (digest_of(values) == right_digests[row][column++]) continue;
      wrong(text("the ", figure.name, " of ", families[row].name, " is wrong at some large size\n",
                 "At size = ", size_on_rung(families[row].topology, highest_rung), " yours is ",
                 values.back(),
                 ". Does the rule hold for odd and even sizes alike, and does every ",
                 "step fit its type? `1 << n` is an int, and a float has only 24 bits."));
    }
  }
}

inline void climb_the_ladder(Spec& spec) {
  constexpr double cpu_seconds = 0.1;
  std::vector<Topology> topologies;
  std::vector<long long> sizes;
  for (int rung = lowest_rung; rung <= highest_rung; ++rung) {
    for (const Family& family : families) {
      topologies.push_back(family.topology);
      sizes.push_back(size_on_rung(family.topology, rung));
    }
  }
  Case test{"ever larger networks", "climb", 1, {topologies, sizes, cpu_seconds}};
  test.expect = [all = sizes.size()](const Outcome& got) {
    const auto figures = got.result<std::vector<Figures>>();
    if (figures.size() >= all) expect_digests(figures);  // any fewer miss the budget
  };
  const Timed climb = spec.time(test);
  spec.counts_results = true;
  spec.measure("reach", Cost([=] {
                 const int rungs =
                     climb->result<std::vector<Figures>>().size() / std::size(families);
                 return lowest_rung - 1 + rungs;
               }));
}

}  // namespace parlabs
