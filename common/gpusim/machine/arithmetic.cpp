#include "gpusim/machine/arithmetic.hpp"

#include <cfenv>
#include <utility>

#include "gpusim/machine/operations.hpp"

namespace parlabs::gpusim {
namespace {

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;

template <class T>
using BitsOf = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;

// A 64-bit integer as its rows hold it. Vector units are much faster with the halves apart.
struct Halves {
  uint32_t low;
  uint32_t high;
};

template <class T>
T read(const Row* rows, int lane) {
  if constexpr (sizeof(T) == 4) {
    return std::bit_cast<T>(rows[0][lane]);
  } else if constexpr (std::same_as<T, Halves>) {
    return {rows[0][lane], rows[1][lane]};
  } else {
    return std::bit_cast<T>(rows[0][lane] | uint64_t{rows[1][lane]} << 32);
  }
}

template <class T>
void write(Row* rows, int lane, T value) {
  if constexpr (std::same_as<T, Halves>) {
    rows[0][lane] = value.low;
    rows[1][lane] = value.high;
  } else {
    const auto bits = std::bit_cast<BitsOf<T>>(value);
    rows[0][lane] = bits;
    if constexpr (sizeof(T) == 8) rows[1][lane] = bits >> 32;
  }
}

// `result` gives one lane's.
template <class Result>
void write_lanes(Row* out, Mask lanes, Result result) {
  std::array<Row, sizeof(result(0)) / 4> rows;
  for (int lane = 0; lane < warp_size; ++lane) write(rows.data(), lane, result(lane));
  for (const Row& row : rows) assign(*out++, row, lanes);
}

template <auto operation>
struct Lanewise;

template <class Result, class... Operands, Result (*operation)(Operands...)>
struct Lanewise<operation> {
  static void run(const Instruction& instruction, const Registers& registers, Mask lanes) {
    [&]<std::size_t... index>(std::index_sequence<index...>) {
      const std::array<const Row*, sizeof...(index)> in{registers.rows(instruction.in[index])...};
      write_lanes(registers.rows(instruction.out[0]), lanes,
                  [&](int lane) { return operation(read<Operands>(in[index], lane)...); });
    }
    (std::index_sequence_for<Operands...>());
  }
};

template <auto operation>
Arithmetic lanewise() {
  return Vectorized<Lanewise<operation>::run>::best();
}

template <class T>
void compare(const Instruction& instruction, const Registers& registers, Mask lanes) {
  const Row* a = registers.rows(instruction.in[0]);
  const Row* b = registers.rows(instruction.in[1]);
  const auto all_if = [](bool holds) { return -uint32_t{holds}; };
  const uint32_t if_less = all_if((instruction.mode & less) != 0);
  const uint32_t if_equal = all_if((instruction.mode & equal) != 0);
  const uint32_t if_greater = all_if((instruction.mode & greater) != 0);
  const uint32_t if_unordered = all_if((instruction.mode & unordered) != 0);
  write_lanes(registers.rows(instruction.out[0]), lanes, [&](int lane) {
    const T x = read<T>(a, lane);
    const T y = read<T>(b, lane);
    const uint32_t is_less = all_if(x < y);
    const uint32_t is_equal = all_if(x == y);
    const uint32_t is_greater = std::integral<T> ? ~(is_less | is_equal) : all_if(x > y);
    return (is_less & if_less) | (is_equal & if_equal) | (is_greater & if_greater) |
           (~(is_less | is_equal | is_greater) & if_unordered);
  });
}

// The operations of which addresses are made.
namespace halves {

Halves add(Halves a, Halves b) {
  const uint32_t low = a.low + b.low;
  return {low, a.high + b.high + uint32_t{low < a.low}};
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

// Shifts, where the second operand is the same power of two in all lanes.
template <class T, auto shifting, auto operation>
void shift_or_compute(const Instruction& instruction, const Registers& registers, Mask lanes) {
  const Row* a = registers.rows(instruction.in[0]);
  const Row& b = registers[instruction.in[1]];
  const uint32_t power = b[first_lane(lanes)];
  if (!std::has_single_bit(power) || power >> 31 != 0 ||
      (instruction.in[1].bank != Bank::constants &&
       any_bits([&](int lane) { return (b[lane] ^ power) & all_if_in(lanes, lane); }))) {
    return vectorized<Lanewise<operation>::run>(instruction, registers, lanes);
  }
  const int exponent = std::countr_zero(power);
  write_lanes(registers.rows(instruction.out[0]), lanes,
              [&](int lane) { return shifting(read<T>(a, lane), exponent); });
}

void call_library(const Instruction& instruction, const Registers& registers, Mask lanes) {
  std::array<uint64_t, 4> operands{};
  for (const int lane : LanesOf(lanes)) {
    for (std::size_t i = 0; i < operands.size() && instruction.in[i].rows != 0; ++i) {
      operands[i] = registers.value(instruction.in[i], lane);
    }
    registers.set(instruction.out[0], lane, instruction.library(operands));
  }
}

void set_rounding(const Instruction& instruction, const Registers& /*registers*/, Mask /*lanes*/) {
  std::fesetround(static_cast<int>(instruction.offset));
}

// Calls `find` with a zero of the C++ type that stands for `type`.
template <class Find>
Arithmetic by_type(Type type, Find find) {
  const bool wide = type.bits == 64;
  if (type.is_real()) return wide ? find(double{}) : find(float{});
  if (type.is_signed()) return wide ? find(int64_t{}) : find(int32_t{});
  return wide ? find(uint64_t{}) : find(uint32_t{});
}

// The tables below read best with one line an operation.
// clang-format off
using namespace operations;

template <class T>
Arithmetic on_bits(Op op) {
  switch (op) {
    case Op::move: return lanewise<move<T>>();
    case Op::select: return lanewise<operations::select<T>>();
    case Op::bit_and: return lanewise<bit_and<T>>();
    case Op::bit_or: return lanewise<bit_or<T>>();
    case Op::bit_xor: return lanewise<bit_xor<T>>();
    case Op::shift_left: return lanewise<shift_left<T>>();
    case Op::count_ones: return lanewise<count_ones<T>>();
    case Op::count_leading_zeros: return lanewise<count_leading_zeros<T>>();
    case Op::reverse_bits: return lanewise<reverse_bits<T>>();
    case Op::insert_bits: return lanewise<insert_bits<T>>();
    case Op::permute_bytes: return lanewise<permute_bytes>();
    case Op::funnel_left: return lanewise<funnel_left>();
    case Op::funnel_right: return lanewise<funnel_right>();
    case Op::library_call: return call_library;
    case Op::set_rounding: return set_rounding;
    default: return nullptr;
  }
}

template <class T>
Arithmetic on_integers(Op op) {
  switch (op) {
    case Op::multiply_high: return lanewise<multiply_high<T>>();
    case Op::multiply_wide: return lanewise<multiply_wide<T>>();
    case Op::remainder: return lanewise<operations::remainder<T>>();
    case Op::shift_right: return lanewise<shift_right<T>>();
    case Op::extract_bits: return lanewise<extract_bits<T>>();
    default: return on_bits<BitsOf<T>>(op);
  }
}

template <class T>
Arithmetic on_reals(Op op) {
  switch (op) {
    case Op::round_nearest: return lanewise<round_nearest<T>>();
    case Op::round_zero: return lanewise<round_zero<T>>();
    case Op::round_down: return lanewise<round_down<T>>();
    case Op::round_up: return lanewise<round_up<T>>();
    case Op::saturate: return lanewise<saturate<T>>();
    case Op::flush_subnormal: return lanewise<flush_subnormal<T>>();
    case Op::copy_sign: return lanewise<copy_sign<T>>();
    case Op::square_root: return lanewise<square_root<T>>();
    default: return on_bits<BitsOf<T>>(op);
  }
}

template <class T>
Arithmetic on_numbers(const Instruction& instruction) {
  using Wrapping = std::conditional_t<std::integral<T>, BitsOf<T>, T>;
  switch (instruction.op) {
    case Op::add: return lanewise<add<Wrapping>>();
    case Op::subtract: return lanewise<subtract<Wrapping>>();
    case Op::multiply: return lanewise<multiply<Wrapping>>();
    case Op::multiply_add: return lanewise<multiply_add<Wrapping>>();
    case Op::negate: return lanewise<negate<Wrapping>>();
    case Op::divide: return lanewise<divide<T>>();
    case Op::absolute: return lanewise<absolute<T>>();
    case Op::minimum: return lanewise<minimum<T>>();
    case Op::maximum: return lanewise<maximum<T>>();
    case Op::compare: return Vectorized<compare<T>>::best();
    case Op::convert:
      return by_type(instruction.source_type, []<class From>(From) {
        return lanewise<convert<std::conditional_t<std::integral<From>, Wrapping, T>, From>>();
      });
    default: break;
  }
  if constexpr (std::integral<T>) {
    return on_integers<T>(instruction.op);
  } else {
    return on_reals<T>(instruction.op);
  }
}

// Faster code for what index computations mostly consist of. Null for the rest.
template <class T>
Arithmetic shortcut(const Instruction& instruction) {
  if constexpr (sizeof(T) == 8) {
    if (instruction.op == Op::move) return lanewise<move<Halves>>();
    if (instruction.op == Op::shift_left) return lanewise<halves::shift_left>();
    if (!std::integral<T>) return nullptr;
    if (instruction.op == Op::add) return lanewise<halves::add>();
    if (instruction.op == Op::convert && instruction.source_type == s32) return lanewise<halves::widen<int32_t>>();
    if (instruction.op == Op::convert && instruction.source_type == u32) return lanewise<halves::widen<uint32_t>>();
  } else if constexpr (std::integral<T>) {
    if (instruction.op == Op::divide) return Vectorized<shift_or_compute<T, by_power::divide<T>, divide<T>>>::best();
    if (instruction.op == Op::remainder) return Vectorized<shift_or_compute<T, by_power::remainder<T>, operations::remainder<T>>>::best();
    if (instruction.op == Op::multiply_wide) return Vectorized<shift_or_compute<T, by_power::multiply_wide<T>, multiply_wide<T>>>::best();
  }
  return nullptr;
}
// clang-format on

}  // namespace

Arithmetic arithmetic_for(const Instruction& instruction) {
  return by_type(instruction.type, [&]<class T>(T) {
    const Arithmetic faster = shortcut<T>(instruction);
    return faster != nullptr ? faster : on_numbers<T>(instruction);
  });
}

}  // namespace parlabs::gpusim
