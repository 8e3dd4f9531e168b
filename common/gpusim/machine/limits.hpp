// The GPU that is simulated: the limits of compute capability 7.5, with a Tesla T4's size.
#pragma once

#include <array>

namespace parlabs::gpusim::limits {

inline constexpr int major = 7;
inline constexpr int minor = 5;
inline constexpr int multiprocessors = 40;
inline constexpr int threads_in_a_multiprocessor = 1024;
inline constexpr int blocks_in_a_multiprocessor = 16;
inline constexpr int shared_bytes_in_a_multiprocessor = 64 << 10;
inline constexpr int registers = 64 << 10;
inline constexpr int threads_in_a_block = 1024;
inline constexpr int shared_bytes_in_a_block = 48 << 10;
inline constexpr int constant_bytes = 64 << 10;
inline constexpr int allocation_bytes = 1 << 30;
inline constexpr std::array<int, 3> block_shape = {1024, 1024, 64};
inline constexpr std::array<int, 3> grid_shape = {0x7FFFFFFF, 65535, 65535};

}  // namespace parlabs::gpusim::limits
