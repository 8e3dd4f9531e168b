// How an operation on one lane's values becomes a routine that runs on a warp's rows.
#pragma once

#include <utility>

#include "gpusim/machine/arithmetic.hpp"

namespace parlabs::gpusim::routines {

using std::int32_t;
using std::int64_t;
using std::uint32_t;
using std::uint64_t;
using Routine = Computation::Routine;

template <auto body>
Mask run_and_go_on(const Computation* computation, Registers registers, Mask lanes) {
  body(*computation, registers, lanes);
  return compute(computation + 1, registers, lanes);
}

template <auto body>
Routine routine() {
  return Vectorized<run_and_go_on<body>>::best();
}

inline Row* rows_at(Registers registers, uint32_t byte) {
  return reinterpret_cast<Row*>(reinterpret_cast<char*>(registers.first) + byte);
}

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

template <std::size_t count>
void deliver(const Computation& computation, Registers registers, Mask lanes,
             const std::array<Row, count>& results) {
  Row* out = rows_at(registers, computation.out);
#pragma GCC unroll 2
  for (std::size_t i = 0; i < count; ++i)
    assign(out[i], results[i], lanes | computation.also_filled);
}

// `result` gives one lane's.
template <class Result>
void write_lanes(const Computation& computation, Registers registers, Mask lanes, Result result) {
  std::array<Row, sizeof(result(0)) / 4> rows;
  for (int lane = 0; lane < warp_size; ++lane) write(rows.data(), lane, result(lane));
  deliver(computation, registers, lanes, rows);
}

// Where all values have 64 bits, shifts and masks join and part the halves of two lanes at a time.
// That is much faster than moving words across a vector.
namespace pairs {

using Pair [[gnu::may_alias]] = uint64_t;
constexpr uint64_t low_half = 0xFFFFFFFF;

template <class T>
T read(const Row* rows, int pair, bool odd) {
  const uint64_t lows = reinterpret_cast<const Pair*>(rows)[pair];
  const uint64_t highs = reinterpret_cast<const Pair*>(rows + 1)[pair];
  return std::bit_cast<T>(odd ? lows >> 32 | (highs & ~low_half) : (lows & low_half) | highs << 32);
}

template <class Result>
void write_lanes(const Computation& computation, Registers registers, Mask lanes, Result result) {
  std::array<Row, 2> rows;
  for (int pair = 0; pair < warp_size / 2; ++pair) {
    const auto even = std::bit_cast<uint64_t>(result(pair, false));
    const auto odd = std::bit_cast<uint64_t>(result(pair, true));
    reinterpret_cast<Pair*>(rows.data())[pair] = (even & low_half) | odd << 32;
    reinterpret_cast<Pair*>(rows.data() + 1)[pair] = even >> 32 | (odd & ~low_half);
  }
  deliver(computation, registers, lanes, rows);
}

}  // namespace pairs

template <auto operation>
struct Lanewise;

template <class Result, class... Operands, Result (*operation)(Operands...)>
struct Lanewise<operation> {
  static void run(const Computation& computation, Registers registers, Mask lanes) {
    [&]<std::size_t... index>(std::index_sequence<index...>) {
      const std::array<const Row*, sizeof...(index)> in{
          rows_at(registers, computation.in[index])...};
      if constexpr (std::is_arithmetic_v<Result> && sizeof(Result) == 8 &&
                    ((sizeof(Operands) == 8) && ...)) {
        pairs::write_lanes(computation, registers, lanes, [&](int pair, bool odd) {
          return operation(pairs::read<Operands>(in[index], pair, odd)...);
        });
      } else {
        write_lanes(computation, registers, lanes,
                    [&](int lane) { return operation(read<Operands>(in[index], lane)...); });
      }
    }
    (std::index_sequence_for<Operands...>());
  }
};

template <auto operation>
Routine lanewise() {
  return routine<Lanewise<operation>::run>();
}

// Calls `find` with a zero of the C++ type that stands for `type`.
template <class Find>
Routine by_type(Type type, Find find) {
  const bool wide = type.bits == 64;
  if (type.is_real()) return wide ? find(double{}) : find(float{});
  if (type.is_signed()) return wide ? find(int64_t{}) : find(int32_t{});
  return wide ? find(uint64_t{}) : find(uint32_t{});
}

inline uint32_t byte_of(Slot slot) {
  return slot.row * sizeof(Row);
}

// Of an Op::compare.
Routine comparison_for(const Instruction& test);

// Faster code for 64 bits, and for what index computations mostly consist of. Null for the rest.
Routine fast_routine_for(const Instruction& instruction);

}  // namespace parlabs::gpusim::routines
