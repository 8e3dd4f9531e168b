// For grader.cpp: products and times that are worked out step by step.
#pragma once

#include <cmath>

#include "checks/cases.hpp"
#include "scaling.hpp"

namespace parlabs {

// The product of the whole matrices, dealt out element by element. Nothing rounds, even in a float.
inline Case product(Random& random, int q, int side) {
  const int n = q * side;
  const auto draw = [&] {
    return n <= 3 ? random.different_integers(n * n, 1, 9) : random.integers(n * n, 1, 9);
  };
  const std::vector<int> a = draw();
  const std::vector<int> b = draw();
  std::vector<Doubles> a_blocks(q * q);
  std::vector<Doubles> b_blocks(q * q);
  std::vector<std::vector<float>> c_blocks(q * q);
  for (int i = 0; i < n * n; ++i) {
    const int* row = &a[i - i % n];
    const int* column = &b[i % n];
    int sum = 0;
    for (int k = 0; k < n; ++k) sum += row[k] * column[k * n];
    const int owner = i / n / side * q + i % n / side;
    a_blocks[owner].push_back(a[i]);
    b_blocks[owner].push_back(b[i]);
    c_blocks[owner].push_back(sum);
  }
  Case test{
      .label = text("n = ", n, ", a grid of ", q, " x ", q, ", blocks of ", side, " x ", side),
      .function = "grid_product",
      .workers = q * q,
      .network = {.ts = 1e-6, .tw = 0.25e-9}};
  if (n <= 3) test.label += text(", A = ", listed(a), ", B = ", listed(b));
  for (int rank = 0; rank < q * q; ++rank) {
    test.arguments_by_rank.push_back({a_blocks[rank], b_blocks[rank], side});
  }
  test.expect = [=](const Outcome& outcome) {
    for (int rank = 0; rank < q * q; ++rank) {
      const auto got = outcome.result<Doubles>(0, rank);
      expect_equal(text("the block C[", rank / q, "][", rank % q, "] on rank ", rank),
                   {got.begin(), got.end()}, c_blocks[rank], side);
    }
  };
  return test;
}

inline std::string constants_of(Machine machine) {
  return text(", ts = ", machine.ts, ", tw = ", machine.tw, ", tc = ", machine.tc);
}

// Follows one rank through the algorithm, with a stopwatch.
inline Case counted_time(int q, int side, Machine machine) {
  double clock = 0;
  const auto send_both_blocks = [&] {
    clock += Network{machine.ts, machine.tw}.seconds(2.0 * side * side * sizeof(double), 2);
  };
  send_both_blocks();
  for (int steps_left = q - 1; steps_left >= 0; --steps_left) {
    for (int row = 0; row < side; ++row) clock += machine.tc * side * side;
    if (steps_left > 0) send_both_blocks();
  }
  const auto expect = [clock](const Outcome& outcome) {
    const double got = outcome.result<double>();
    if (std::abs(got / clock - 1) < 1e-6) return;
    wrong(text("cannon_time is ", got, ", but the counted run takes ", clock,
               "\nSee \"Counting the time\" in the handout."));
  };
  return {.label = text("n = ", q * side, ", p = ", q * q, constants_of(machine)),
          .function = "cannon_time",
          .arguments = {q * side, q * q, machine},
          .expect = expect};
}

}  // namespace parlabs
