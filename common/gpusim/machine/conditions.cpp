// Comparisons, and the endings that give a branch its lanes.
#include <cmath>

#include "gpusim/machine/routines.hpp"

namespace parlabs::gpusim {
namespace {

using namespace routines;

template <class T, int relations>
bool holds(T a, T b) {
  if constexpr (relations == (less | greater)) return std::integral<T> ? a != b : (a < b) | (a > b);
  if constexpr (relations == (less | equal | greater)) return !std::isunordered(a, b);
  if constexpr ((relations & equal) == 0) return relations == less ? a < b : a > b;
  return relations == equal ? a == b : (relations & less) != 0 ? a <= b : a >= b;
}

// A comparison that holds for unordered reals is the opposite of one that does not.
template <class T, int relations>
void compare(const Computation& computation, Registers registers, Row& results) {
  const Row* a = rows_at(registers, computation.in[0]);
  const Row* b = rows_at(registers, computation.in[1]);
  const uint32_t opposite =
      -uint32_t{std::floating_point<T> && (computation.instruction->mode & unordered) != 0};
  if constexpr (sizeof(T) == 8) {
    for (int pair = 0; pair < warp_size / 2; ++pair) {
      const auto half = [&](bool odd, uint64_t bits) {
        return holds<T, relations>(pairs::read<T>(a, pair, odd), pairs::read<T>(b, pair, odd))
                   ? bits
                   : 0;
      };
      reinterpret_cast<pairs::Pair*>(&results)[pair] =
          half(false, pairs::low_half) | half(true, ~pairs::low_half);
    }
  } else {
    for (int lane = 0; lane < warp_size; ++lane) {
      results[lane] = -uint32_t{holds<T, relations>(read<T>(a, lane), read<T>(b, lane))};
    }
  }
  for (int lane = 0; lane < warp_size; ++lane) results[lane] ^= opposite;
}

// As an ending, it has the lanes to invert for its last operand.
template <class T, int relations, bool is_ending>
Mask run_comparison(const Computation* computation, Registers registers, Mask lanes) {
  std::array<Row, 1> results;
  compare<T, relations>(*computation, registers, results[0]);
  deliver(*computation, registers, lanes, results);
  if (!is_ending) return compute(computation + 1, registers, lanes);
  Mask holding = 0;
  for (int lane = 0; lane < warp_size; ++lane) holding |= results[0][lane] & lane_bits[lane];
  return holding ^ computation->in.back();
}

template <class T, bool is_ending = false>
Routine comparison(std::uint8_t mode) {
  const int relations =
      (std::floating_point<T> && (mode & unordered) != 0 ? ~mode : mode) & (less | equal | greater);
  return [&]<int... index>(std::integer_sequence<int, index...>) {
    return std::array{Routine{},
                      Vectorized<run_comparison<T, index + 1, is_ending>>::best()...}[relations];
  }
  (std::make_integer_sequence<int, less | equal | greater>());
}

template <bool inverted>
Mask give_taking_lanes(const Computation* ending, Registers registers, Mask /*lanes*/) {
  const Mask holds = nonzero_lanes(*rows_at(registers, ending->in[0]));
  return inverted ? ~holds : holds;
}

}  // namespace

Routine routines::comparison_for(const Instruction& test) {
  return by_type(test.type, [&]<class T>(T) { return comparison<T>(test.mode); });
}

Computation ending_before(const Instruction& branch) {
  if (branch.in[0].rows == 0) return ending();
  return {.routine = branch.inverted ? Vectorized<give_taking_lanes<true>>::best()
                                     : Vectorized<give_taking_lanes<false>>::best(),
          .in = {byte_of(branch.in[0])}};
}

std::optional<Computation> ending_with(const Instruction& test, const Instruction& branch) {
  if (test.op != Op::compare || test.out[0] != branch.in[0]) return std::nullopt;
  Computation ending = computation_for(test);
  ending.routine = by_type(test.type, [&]<class T>(T) { return comparison<T, true>(test.mode); });
  ending.in.back() = branch.inverted ? all_lanes : 0;
  return ending;
}

}  // namespace parlabs::gpusim
