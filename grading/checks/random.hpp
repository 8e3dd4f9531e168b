// Seeded inputs that are the same with every compiler and standard library.
#pragma once

#include <cstdint>
#include <vector>

namespace parlabs {

class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  // From `low` to `high`, both included.
  int integer(int low, int high);
  double real(double low, double high);
  std::vector<int> integers(std::size_t count, int low, int high);
  // No two are equal, so that a mix-up of places cannot give the right result by chance.
  std::vector<int> different_integers(std::size_t count, int low, int high);
  std::vector<double> reals(std::size_t count, double low, double high);
  // Multiples of 1/2, from 1/2 to `high`. A float holds sums of their products exactly up to 2^22,
  // so every order of additions gives the same result, with or without fused multiply-add.
  std::vector<float> halves(std::size_t count, int high);

 private:
  std::uint64_t next();

  std::uint64_t state_;
};

}  // namespace parlabs
