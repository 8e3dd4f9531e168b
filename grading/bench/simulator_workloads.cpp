#include "bench/simulator_workloads.hpp"

#include <random>

namespace parlabs {
namespace {

constexpr unsigned threads = 256;
constexpr unsigned tile = 16;

std::vector<float> random_values(std::size_t count, int seed, unsigned below = 16) {
  std::minstd_rand random(seed);
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(random() % below);
  return values;
}

// One thread for each of n elements.
Problem on_a_line(int n, std::size_t results) {
  return {.n = n,
          .grid = {n / threads},
          .block = {threads},
          .work = static_cast<double>(n),
          .a = random_values(n, 1),
          .b = {0},
          .expected = std::vector<float>(results)};
}

// One thread for each element of an n x n matrix.
Problem on_a_square(int n) {
  Problem problem = on_a_line(n * n, n * n);
  problem.n = n;
  problem.grid = {n / tile, n / tile};
  problem.block = {tile, tile};
  return problem;
}

Problem add(int n) {
  Problem problem = on_a_line(n, n);
  problem.b = random_values(n, 2);
  for (int i = 0; i < n; ++i) problem.expected[i] = problem.a[i] + problem.b[i];
  return problem;
}

Problem reduction(int n) {
  Problem problem = on_a_line(n, n / threads);
  for (int i = 0; i < n; ++i) problem.expected[i / threads] += problem.a[i];
  return problem;
}

Problem product(int n) {
  Problem problem = on_a_square(n);
  problem.work *= n;
  problem.b = random_values(n * n, 2);
  for (int row = 0; row < n; ++row) {
    float* sums = &problem.expected[row * n];
    for (int k = 0; k < n; ++k) {
      const float factor = problem.a[row * n + k];
      const float* terms = &problem.b[k * n];
      for (int column = 0; column < n; ++column) sums[column] += factor * terms[column];
    }
  }
  return problem;
}

}  // namespace

std::vector<Workload> simulator_workloads() {
  constexpr int lab = 102'400;
  return {{"add", add, 1 << 22, 1 << 20, lab, 10 * lab},
          {"reduction", reduction, 1 << 22, 1 << 19, lab, 10 * lab},
          {"product", product, 512, 128, 320, 1024}};
}

}  // namespace parlabs
