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

template <class T>
T read(const Row* rows, int lane) {
  if constexpr (sizeof(T) == 4) {
    return std::bit_cast<T>(rows[0][lane]);
  } else {
    return std::bit_cast<T>(rows[0][lane] | uint64_t{rows[1][lane]} << 32);
  }
}

template <class T>
void write(Row* rows, int lane, T value) {
  const auto bits = std::bit_cast<BitsOf<T>>(value);
  rows[0][lane] = bits;
  if constexpr (sizeof(T) == 8) rows[1][lane] = bits >> 32;
}

template <auto operation>
struct Lanewise;

template <class Result, class... Operands, Result (*operation)(Operands...)>
struct Lanewise<operation> {
  static void run(const Instruction& instruction, const Registers& registers, Mask lanes) {
    std::array<Row, sizeof(Result) / 4> result;
    compute(result.data(), instruction, registers, std::index_sequence_for<Operands...>());
    Row* out = registers.rows(instruction.out[0]);
    for (const Row& row : result) assign(*out++, row, lanes);
  }

  template <std::size_t... index>
  static void compute(Row* result, const Instruction& instruction, const Registers& registers,
                      std::index_sequence<index...> /*operands*/) {
    const std::array<const Row*, sizeof...(index)> in{registers.rows(instruction.in[index])...};
    for (int lane = 0; lane < warp_size; ++lane) {
      write(result, lane, operation(read<Operands>(in[index], lane)...));
    }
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
  const uint32_t wanted = instruction.mode;
  Row result;
  for (int lane = 0; lane < warp_size; ++lane) {
    const uint32_t found = operations::relation(read<T>(a, lane), read<T>(b, lane));
    result[lane] = -uint32_t{(found & wanted) != 0};
  }
  assign(registers[instruction.out[0]], result, lanes);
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
// clang-format on

}  // namespace

Arithmetic arithmetic_for(const Instruction& instruction) {
  return by_type(instruction.type, [&]<class T>(T) { return on_numbers<T>(instruction); });
}

}  // namespace parlabs::gpusim
