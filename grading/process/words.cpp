#include "process/words.hpp"

#include <array>
#include <cmath>
#include <cstdio>

namespace parlabs {

// Not with fmt, which the keeper of a cluster's rank does without.
std::string to_text(double number) {
  std::array<char, 32> digits{};
  std::snprintf(digits.data(), digits.size(), "%.*g", number == std::floor(number) ? 15 : 6,
                number);
  return digits.data();
}

std::string count_of(long long count, const std::string& noun) {
  return text(count, " ", noun, count == 1 ? "" : "s");
}

}  // namespace parlabs
