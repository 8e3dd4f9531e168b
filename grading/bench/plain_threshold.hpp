// How a course without virtual clocks grades speed: by a stopwatch, against a multiple of the time
// that the solution took on the idle machine.
#pragma once

#include <array>
#include <optional>

#include "checks/variant_grading.hpp"

namespace parlabs {

// The wall time of the graded case in an optimised build without checkers, as the best of three
// calls. None where a stopwatch has nothing to judge: a mistake of another kind, a kernel, a
// count, or more ranks than one machine can hold.
std::optional<double> stopwatch_seconds(const Lab& lab, const Snapshot& solution,
                                        const Variant& answer, const PartReport& graded,
                                        std::uint64_t seed);

struct ThresholdErrors {
  static constexpr std::array multiples = {1.5, 2.0, 4.0, 8.0};

  int right = 0;
  int slow = 0;
  std::array<int, multiples.size()> right_failed{};
  std::array<int, multiples.size()> slow_passed{};

  void add(bool is_right, double times_the_solutions) {
    ++(is_right ? right : slow);
    for (std::size_t index = 0; index < multiples.size(); ++index) {
      const bool passes = times_the_solutions <= multiples[index];
      if (passes != is_right) ++(is_right ? right_failed : slow_passed)[index];
    }
  }
};

}  // namespace parlabs
