// What the virtual clock charges. bench/measure_costs.cpp measures it; docs/openmp.md explains it.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

namespace parlabs::ompclock {

// One basic block of the student's code takes one of these.
using Nanoseconds = std::int64_t;

namespace cost {

inline constexpr Nanoseconds atomic = 3;     // on a word that this core already holds
inline constexpr Nanoseconds transfer = 60;  // of a cache line from another core
inline constexpr Nanoseconds task = 45;

// Measured on two cores. Each doubling adds a level to a tree, which is crossed up and down.
constexpr Nanoseconds across(unsigned cores, Nanoseconds on_two) {
  return cores < 2 ? 0 : on_two + 2 * transfer * (std::bit_width(cores - 1) - 1);
}
constexpr Nanoseconds fork(int cores) {
  return across(cores, 570);
}
constexpr Nanoseconds barrier(int cores) {
  return across(cores, 500);
}

constexpr Nanoseconds copy(std::size_t bytes) {
  return 1 + bytes / 29;
}
constexpr Nanoseconds fill(std::size_t bytes) {
  return 1 + bytes / 55;
}

// malloc takes a large block from the kernel, which faults on each of its pages.
constexpr Nanoseconds allocation(std::size_t bytes) {
  constexpr std::size_t large = 128 << 10;
  return 15 + (bytes >= large ? bytes * 6 / 10 : 0);
}

}  // namespace cost
}  // namespace parlabs::ompclock
