// A warp's 32 lanes: sets of them, their registers, and loops over them that use vector units.
#pragma once

#include <bit>
#include <cstdint>

#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

using Mask = std::uint32_t;
inline constexpr Mask all_lanes = ~0U;

constexpr Mask lane_bit(int lane) {
  return Mask{1} << lane;
}
constexpr bool has_lane(Mask lanes, int lane) {
  return (lanes & lane_bit(lane)) != 0;
}
constexpr int first_lane(Mask lanes) {
  return std::countr_zero(lanes);
}

// for (const int lane : LanesOf(mask))
class LanesOf {
 public:
  explicit LanesOf(Mask lanes) : left_(lanes) {}
  LanesOf begin() const { return *this; }
  static LanesOf end() { return LanesOf(0); }
  int operator*() const { return first_lane(left_); }
  void operator++() { left_ &= left_ - 1; }
  bool operator==(const LanesOf&) const = default;

 private:
  Mask left_;
};

// Loops look a lane's bit up, because SSE2 cannot shift each element by its own distance.
inline constexpr Row lane_bits = [] {
  Row bits{};
  for (int lane = 0; lane < warp_size; ++lane) bits[lane] = lane_bit(lane);
  return bits;
}();

template <class Test>
Mask lanes_where(Test test) {
  Mask lanes = 0;
  for (int lane = 0; lane < warp_size; ++lane) lanes |= lane_bits[lane] & -Mask{test(lane)};
  return lanes;
}

inline Mask nonzero_lanes(const Row& row) {
  return lanes_where([&row](int lane) { return row[lane] != 0; });
}

inline void assign(Row& __restrict to, const Row& __restrict from, Mask lanes) {
  for (int lane = 0; lane < warp_size; ++lane) {
    const std::uint32_t kept = -std::uint32_t{(lanes & lane_bits[lane]) == 0};
    to[lane] = (to[lane] & kept) | (from[lane] & ~kept);
  }
}

// The first row of each Bank.
struct Registers {
  std::array<Row*, 3> banks;

  Row* rows(Slot slot) const { return banks[static_cast<int>(slot.bank)] + slot.row; }
  Row& operator[](Slot slot) const { return *rows(slot); }

  std::uint64_t value(Slot slot, int lane) const {
    const Row* row = rows(slot);
    return row[0][lane] | (slot.rows == 2 ? std::uint64_t{row[1][lane]} << 32 : 0);
  }
  void set(Slot slot, int lane, std::uint64_t value) const {
    for (int i = 0; i < slot.rows; ++i) rows(slot)[i][lane] = value >> (32 * i);
  }
};

// Vectorized<f>::best() is `f`, compiled for the widest vector unit that this CPU has. On arm64
// that is the one which every CPU has.
template <auto function>
struct Vectorized;

template <class Result, class... Arguments, Result (*function)(Arguments...)>
struct Vectorized<function> {
  using Pointer = Result (*)(Arguments...);

#ifdef __x86_64__
  [[gnu::target("avx2,fma,bmi,bmi2,popcnt"), gnu::flatten]] static Result avx2(Arguments... all) {
    return function(all...);
  }
  static Pointer best() {
    __builtin_cpu_init();
    const bool capable = __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
                         __builtin_cpu_supports("bmi2");
    return capable ? avx2 : function;
  }
#else
  static Pointer best() {
    return function;
  }
#endif
};

}  // namespace parlabs::gpusim
