// For grader.cpp: the cases of the two loops, and what each must return.
#pragma once

#include <cmath>

#include "checks/cases.hpp"
#include "wallclock/pattern.hpp"

namespace parlabs {

inline Case small_triad(Random& random, int n) {
  const Doubles b = random.reals(n, 1, 9), c = random.reals(n, 1, 9);
  const double s = random.real(2, 9);
  std::vector<Near> a(n);
  for (int i = 0; i < n; ++i) a[i] = {std::fma(s, c[i], b[i]), 1e-12};
  return {.label = text("triad, n = ", n),
          .function = "triad",
          .arguments = {output<double>(n), b, c, s},
          .expect = [a](const Outcome& got) { expect_near("a", got.result<Doubles>(), a); }};
}

inline Case large_triad(Random& random) {
  constexpr int n = 3'999'997;
  const double s = random.real(2, 9);
  std::vector<int> places = random.integers(200, 0, n - 1);
  places.push_back(n - 1);
  const auto expect = [=](const Outcome& got) {
    const auto a = got.result<Doubles>();
    for (int k = 0; const int i : places) {
      const double right = std::fma(s, roofs::pattern(n + i), roofs::pattern(i));
      expect_near(text("a[", i, "]"), a.at(k++), {right, 1e-10});
    }
  };
  return {.label = text("triad, n = ", n),
          .function = "large_triad",
          .arguments = {s, n, places},
          .expect = expect};
}

// x approaches the value that a round leaves as it is, by the factor m in each round.
inline Case iterating(Random& random, int n, int rounds) {
  const Doubles x = random.reals(n, 1, 2);
  const double m = 1 - random.real(0.2, 0.9) / (rounds + 1), c = random.real(3, 5) * (1 - m);
  const double limit = c / (1 - m);
  std::vector<Near> last(n);
  for (int i = 0; i < n; ++i) last[i] = {limit + (x[i] - limit) * std::pow(m, rounds), 1e-10};
  return {.label = text("n = ", n, ", rounds = ", rounds, ", m = ", m, ", c = ", c),
          .function = "multiply_add",
          .arguments = {x, m, c, rounds},
          .expect = [last](const Outcome& got) { expect_near("x", got.result<Doubles>(), last); }};
}

}  // namespace parlabs
