// For lab 03's grader: counts the rounds in which threads add up their partial sums.
#pragma once

#include <algorithm>
#include <set>

#include "checks/cases.hpp"

namespace parlabs {

using MakeCase = Case (*)(const Doubles& x, const Doubles& y, int p);

// One thread read nearly every partial sum, and hardly another read any. In a tree, half of them
// do.
inline bool is_gathered_by_one_thread(const Timed& run, int p) {
  return run->largest("most_gathered_bytes") >= (p - 4) * sizeof(double) &&
         run->largest("gathering_threads") <= 3 && run->largest("handovers") == 0;
}

// The longest chain of additions, seen from outside. Let elements i and j be +huge and -huge and
// the rest 1: rounding swallows every 1 that meets either before they cancel, so the result tells
// which subtree joins them. Element i goes through one addition for each such subtree.
inline Cost rounds_of_additions(Spec& spec, MakeCase pram) {
  constexpr int levels = 5;
  constexpr int p = 1 << levels;
  std::vector<Timed> pairs;
  for (int i = 0; i < p; ++i) {
    for (int j = 0; j < i; ++j) {
      Doubles x(p, 1);
      x[i] = 0x1p100;
      x[j] = -0x1p100;
      pairs.push_back(spec.time(pram(x, Doubles(p, 1), p)));
    }
  }
  return Cost([pairs] {
    std::vector<std::set<double>> subtrees(p);
    auto pair = pairs.begin();
    for (int i = 0; i < p; ++i) {
      for (int j = 0; j < i; ++j, ++pair) {
        for (const int element : {i, j}) subtrees[element].insert((*pair)->result<double>());
      }
    }
    const double depth = std::ranges::max(subtrees, {}, &std::set<double>::size).size();
    // A schedule may give one thread several elements. Enough barriers show the rounds as well.
    const double barriers = pairs.front()->largest("barriers");
    if (is_gathered_by_one_thread(pairs.front(), p)) return p - 1.0;
    if (barriers >= levels) return std::min(depth, barriers);
    // With nothing else to keep the rounds apart, one thread made all the additions.
    return pairs.front()->largest("handovers") > 0 ? depth : p - 1.0;
  });
}

}  // namespace parlabs
