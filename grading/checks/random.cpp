#include "checks/random.hpp"

#include <numeric>

namespace parlabs {

// SplitMix64. The distributions of <random> differ from one standard library to the next.
std::uint64_t Random::next() {
  std::uint64_t mixed = state_ += 0x9E3779B97F4A7C15;
  mixed = (mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9;
  mixed = (mixed ^ (mixed >> 27)) * 0x94D049BB133111EB;
  return mixed ^ (mixed >> 31);
}

int Random::integer(int low, int high) {
  const std::uint64_t choices = std::int64_t{high} - low + 1;
  return static_cast<int>(low + static_cast<std::int64_t>(next() % choices));
}

double Random::real(double low, double high) {
  return low + (high - low) * (static_cast<double>(next() >> 11) * 0x1p-53);
}

std::vector<int> Random::integers(std::size_t count, int low, int high) {
  std::vector<int> values(count);
  for (int& value : values) value = integer(low, high);
  return values;
}

std::vector<int> Random::different_integers(std::size_t count, int low, int high) {
  std::vector<int> values(high - low + 1);
  std::iota(values.begin(), values.end(), low);
  for (int index = 0; index < static_cast<int>(count); ++index) {
    std::swap(values.at(index), values.at(integer(index, high - low)));
  }
  values.resize(count);
  return values;
}

std::vector<double> Random::reals(std::size_t count, double low, double high) {
  std::vector<double> values(count);
  for (double& value : values) value = real(low, high);
  return values;
}

std::vector<float> Random::halves(std::size_t count, int high) {
  std::vector<float> values(count);
  for (float& value : values) value = static_cast<float>(integer(1, 2 * high)) / 2;
  return values;
}

}  // namespace parlabs
