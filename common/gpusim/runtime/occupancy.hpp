// How many blocks of a launch one multiprocessor of the simulated GPU holds at a time.
#pragma once

#include <algorithm>
#include <cstdint>

#include "gpusim/machine/limits.hpp"
#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

inline constexpr int shared_allocation_unit = 256;

// By threads and shared memory. Registers are allotted only when PTX becomes machine code.
inline int resident_blocks(int threads, std::uint64_t shared_bytes,
                           std::uint64_t most_shared_bytes = limits::shared_bytes_in_a_block) {
  if (threads < 1 || threads > limits::threads_in_a_block || shared_bytes > most_shared_bytes) {
    return 0;
  }
  constexpr int unit = shared_allocation_unit;
  const int warps = (threads + warp_size - 1) / warp_size;
  const int units = (static_cast<int>(shared_bytes) + unit - 1) / unit;
  return std::min({limits::blocks_in_a_multiprocessor,
                   limits::threads_in_a_multiprocessor / warp_size / warps,
                   limits::shared_bytes_in_a_multiprocessor / unit / std::max(units, 1)});
}

}  // namespace parlabs::gpusim
