// Routines for the common cases of operations that vector units do slowly, or not at all.
#include "gpusim/machine/operations.hpp"
#include "gpusim/machine/routines.hpp"

namespace parlabs::gpusim {
namespace {

using namespace routines;

// For operations that vector units lack, and that are too slow to waste on lanes that take no part.
template <class T, T (*operation)(T, T)>
void lane_by_lane(const Computation& computation, Registers registers, Mask lanes) {
  const Row* a = rows_at(registers, computation.in[0]);
  const Row* b = rows_at(registers, computation.in[1]);
  Row* out = rows_at(registers, computation.out);
  for (const int lane : LanesOf(lanes)) {
    write(out, lane, operation(read<T>(a, lane), read<T>(b, lane)));
  }
}

namespace halves {

Halves add(Halves a, Halves b) {
  const uint32_t low = a.low + b.low;
  return {low, a.high + b.high + uint32_t{low < a.low}};
}

Halves subtract(Halves a, Halves b) {
  return {a.low - b.low, a.high - b.high - uint32_t{a.low < b.low}};
}

Halves select(Halves a, Halves b, uint32_t first) {
  return {operations::select(a.low, b.low, first), operations::select(a.high, b.high, first)};
}

template <uint32_t (*operation)(uint32_t, uint32_t)>
Halves each(Halves a, Halves b) {
  return {operation(a.low, b.low), operation(a.high, b.high)};
}

template <class T>
Halves widen(T a) {
  return {static_cast<uint32_t>(a), static_cast<uint32_t>(std::is_signed_v<T> ? a >> 31 : 0)};
}

Halves shift_left(Halves a, uint32_t by) {
  using operations::shift_left;
  return {shift_left(a.low, by), shift_left(a.high, by) | operations::shift_right(a.low, 32 - by) |
                                     shift_left(a.low, by - 32)};
}

}  // namespace halves

// Each of these has 2^exponent for its second operand, with an exponent below 31.
namespace by_power {

template <class T>
T divide(T a, int exponent) {
  const T toward_zero = std::is_signed_v<T> ? a >> 31 & ((T{1} << exponent) - 1) : 0;
  return (a + toward_zero) >> exponent;
}

template <class T>
uint32_t remainder(T a, int exponent) {
  return a - (static_cast<uint32_t>(divide(a, exponent)) << exponent);
}

template <class T>
Halves multiply_wide(T a, int exponent) {
  return {static_cast<uint32_t>(a) << exponent, static_cast<uint32_t>(a >> 1 >> (31 - exponent))};
}

}  // namespace by_power

// Floats divide twice as fast as doubles, and are exact for numbers like these.
namespace small {

constexpr uint32_t limit = 1 << 22;

// The masks are for the lanes that take no part.
uint32_t divide(uint32_t a, uint32_t b) {
  const auto real = [](uint32_t value) { return static_cast<float>(static_cast<int32_t>(value)); };
  return static_cast<int32_t>(real(a % limit) / real((b - 1) % limit + 1));
}

uint32_t remainder(uint32_t a, uint32_t b) {
  return a - divide(a, b) * b;
}

}  // namespace small

template <auto on_small, auto operation>
void divide_by_size(const Computation& computation, Registers registers, Mask lanes) {
  const Row& a = *rows_at(registers, computation.in[0]);
  const Row& b = *rows_at(registers, computation.in[1]);
  if (any_bits_in(lanes, [&](int lane) { return (a[lane] | (b[lane] - 1)) / small::limit; })) {
    return Lanewise<operation>::run(computation, registers, lanes);
  }
  Lanewise<on_small>::run(computation, registers, lanes);
}

// Shifts, where the second operand is the same power of two in all lanes.
template <class T, auto shifting, auto otherwise>
void shift_or_compute(const Computation& computation, Registers registers, Mask lanes) {
  const Row* a = rows_at(registers, computation.in[0]);
  const Row& b = *rows_at(registers, computation.in[1]);
  const uint32_t power = b[first_lane(lanes)];
  if (!std::has_single_bit(power) || power >> 31 != 0 ||
      any_bits_in(lanes, [&](int lane) { return b[lane] ^ power; })) {
    return otherwise(computation, registers, lanes);
  }
  const int exponent = std::countr_zero(power);
  write_lanes(computation, registers, lanes,
              [&](int lane) { return shifting(read<T>(a, lane), exponent); });
}

void shift_wide_left_by_constant(const Computation& computation, Registers registers, Mask lanes) {
  const uint32_t by = rows_at(registers, computation.in[1])->front();
  if (by > 31) return Lanewise<halves::shift_left>::run(computation, registers, lanes);
  const Row* a = rows_at(registers, computation.in[0]);
  write_lanes(computation, registers, lanes, [&](int lane) {
    const auto [low, high] = read<Halves>(a, lane);
    return Halves{low << by, high << by | low >> 1 >> (31 - by)};
  });
}

// A division by a constant ends with this.
template <class T>
void shift_wide_right_by_constant(const Computation& computation, Registers registers, Mask lanes) {
  using Half = std::conditional_t<std::is_signed_v<T>, int32_t, uint32_t>;
  const uint32_t by = rows_at(registers, computation.in[1])->front();
  if (by > 63) return Lanewise<operations::shift_right<T>>::run(computation, registers, lanes);
  const Row* a = rows_at(registers, computation.in[0]);
  const auto shift = [&](auto halves) {
    write_lanes(computation, registers, lanes, [&](int lane) {
      const auto [low, high] = halves(lane);
      return Halves{low >> by % 32 | high << 1 << (31 - by % 32),
                    static_cast<uint32_t>(static_cast<Half>(high) >> by % 32)};
    });
  };
  if (by < 32) return shift([&](int lane) { return read<Halves>(a, lane); });
  shift([&](int lane) { return halves::widen(static_cast<Half>(a[1][lane])); });
}

// Every byte and short is extended by this.
template <class T>
void extract_fixed_bits(const Computation& computation, Registers registers, Mask lanes) {
  const uint32_t position = rows_at(registers, computation.in[1])->front() & 0xFF;
  const uint32_t length = rows_at(registers, computation.in[2])->front() & 0xFF;
  if (length == 0 || position + length > 32) {
    return Lanewise<operations::extract_bits<T>>::run(computation, registers, lanes);
  }
  const Row& a = *rows_at(registers, computation.in[0]);
  write_lanes(computation, registers, lanes, [&](int lane) {
    return static_cast<T>(a[lane] << (32 - position - length)) >> (32 - length);
  });
}

// clang-format off
using namespace operations;

template <class T>
Routine shortcut(const Instruction& instruction) {
  const bool by_constant = instruction.in[1].bank == Bank::constants;
  if constexpr (sizeof(T) == 8) {
    if (instruction.op == Op::shift_left && by_constant) return routine<shift_wide_left_by_constant>();
    if (instruction.op == Op::move) return lanewise<move<Halves>>();
    if (instruction.op == Op::select) return lanewise<halves::select>();
    if (instruction.op == Op::bit_and) return lanewise<halves::each<bit_and<uint32_t>>>();
    if (instruction.op == Op::bit_or) return lanewise<halves::each<bit_or<uint32_t>>>();
    if (instruction.op == Op::bit_xor) return lanewise<halves::each<bit_xor<uint32_t>>>();
    if (instruction.op == Op::shift_left) return lanewise<halves::shift_left>();
    if (!std::integral<T>) return nullptr;
    if (instruction.op == Op::add) return lanewise<halves::add>();
    if (instruction.op == Op::subtract) return lanewise<halves::subtract>();
    if constexpr (std::integral<T>) {
      if (instruction.op == Op::shift_right && by_constant) return routine<shift_wide_right_by_constant<T>>();
      if (instruction.op == Op::divide) return routine<lane_by_lane<T, divide<T>>>();
      if (instruction.op == Op::remainder) return routine<lane_by_lane<T, operations::remainder<T>>>();
      if (instruction.op == Op::multiply_high) return routine<lane_by_lane<T, multiply_high<T>>>();
    }
    if (instruction.op == Op::convert && instruction.source_type == s32) return lanewise<halves::widen<int32_t>>();
    if (instruction.op == Op::convert && instruction.source_type == u32) return lanewise<halves::widen<uint32_t>>();
  } else if constexpr (std::integral<T>) {
    if (instruction.op == Op::extract_bits && by_constant && instruction.in[2].bank == Bank::constants) return routine<extract_fixed_bits<T>>();
    if (instruction.op == Op::divide) return routine<shift_or_compute<T, by_power::divide<T>, divide_by_size<small::divide, divide<T>>>>();
    if (instruction.op == Op::remainder) return routine<shift_or_compute<T, by_power::remainder<T>, divide_by_size<small::remainder, operations::remainder<T>>>>();
    if (instruction.op == Op::multiply_wide) return routine<shift_or_compute<T, by_power::multiply_wide<T>, Lanewise<multiply_wide<T>>::run>>();
  }
  return nullptr;
}
// clang-format on

}  // namespace

Routine routines::fast_routine_for(const Instruction& instruction) {
  return by_type(instruction.type, [&]<class T>(T) { return shortcut<T>(instruction); });
}

}  // namespace parlabs::gpusim
