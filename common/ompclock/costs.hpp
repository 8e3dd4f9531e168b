// What the virtual clock charges. bench/measure_costs.cpp measures it; docs/openmp.md explains it.
#pragma once

#include <cstddef>
#include <cstdint>

namespace parlabs::ompclock {

// One basic block of the student's code takes one of these.
using Nanoseconds = std::int64_t;

namespace cost {

inline constexpr Nanoseconds atomic = 3;     // on a word that this core already holds
inline constexpr Nanoseconds transfer = 60;  // of a cache line from another core
inline constexpr Nanoseconds task = 45;

// libgomp's threads meet at one counter, so both grow in step with the cores.
constexpr Nanoseconds across(int cores, Nanoseconds on_two, Nanoseconds each_further) {
  return cores < 2 ? 0 : on_two + each_further * (cores - 2);
}
constexpr Nanoseconds fork(int cores) {
  return across(cores, 570, 150);
}
constexpr Nanoseconds barrier(int cores) {
  return across(cores, 500, transfer);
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
