// The groups that a first course uses: the block, the grid's numbering, and tiles of a warp.
#pragma once

#include "cuda_runtime.h"

namespace cooperative_groups {

// clang-format off
struct thread_block {
  PARLABS_INTRINSIC static void sync() { __syncthreads(); }
  PARLABS_INTRINSIC static dim3 group_index() { return blockIdx; }
  PARLABS_INTRINSIC static dim3 thread_index() { return threadIdx; }
  PARLABS_INTRINSIC static dim3 group_dim() { return blockDim; }
  PARLABS_INTRINSIC static dim3 dim_threads() { return blockDim; }
  PARLABS_INTRINSIC static unsigned num_threads() { return blockDim.x * blockDim.y * blockDim.z; }
  PARLABS_INTRINSIC static unsigned size() { return num_threads(); }
  PARLABS_INTRINSIC static unsigned thread_rank() {
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }
};

struct grid_group {
  using Count = unsigned long long;
  PARLABS_INTRINSIC static Count num_blocks() { return Count{gridDim.x} * gridDim.y * gridDim.z; }
  PARLABS_INTRINSIC static Count num_threads() { return num_blocks() * thread_block::size(); }
  PARLABS_INTRINSIC static Count size() { return num_threads(); }
  PARLABS_INTRINSIC static Count block_rank() {
    return (Count{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  }
  PARLABS_INTRINSIC static Count thread_rank() {
    return block_rank() * thread_block::size() + thread_block::thread_rank();
  }
};

template <unsigned Size, class Parent = void>
struct thread_block_tile {
  static_assert(Size <= 32 && (Size & (Size - 1)) == 0, "a tile has 1, 2, 4, 8, 16 or 32 threads");

  PARLABS_INTRINSIC static constexpr unsigned num_threads() { return Size; }
  PARLABS_INTRINSIC static constexpr unsigned size() { return Size; }
  PARLABS_INTRINSIC static unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  PARLABS_INTRINSIC static unsigned meta_group_rank() { return thread_block::thread_rank() / Size; }
  PARLABS_INTRINSIC static unsigned meta_group_size() { return (thread_block::size() + Size - 1) / Size; }
  PARLABS_INTRINSIC static void sync() { __syncwarp(mask()); }
  PARLABS_INTRINSIC static int any(int holds) { return __any_sync(mask(), holds); }
  PARLABS_INTRINSIC static int all(int holds) { return __all_sync(mask(), holds); }
  PARLABS_INTRINSIC static unsigned ballot(int holds) { return __ballot_sync(mask(), holds) >> first_lane(); }
  template <class T> PARLABS_INTRINSIC static T shfl(T value, int rank) { return __shfl_sync(mask(), value, rank, Size); }
  template <class T> PARLABS_INTRINSIC static T shfl_up(T value, unsigned by) { return __shfl_up_sync(mask(), value, by, Size); }
  template <class T> PARLABS_INTRINSIC static T shfl_down(T value, unsigned by) { return __shfl_down_sync(mask(), value, by, Size); }
  template <class T> PARLABS_INTRINSIC static T shfl_xor(T value, unsigned bits) { return __shfl_xor_sync(mask(), value, bits, Size); }

 private:
  PARLABS_INTRINSIC static unsigned first_lane() { return thread_block::thread_rank() % 32 / Size * Size; }
  PARLABS_INTRINSIC static unsigned mask() { return ~0U >> (32 - Size) << first_lane(); }
};

PARLABS_INTRINSIC thread_block this_thread_block() { return {}; }
PARLABS_INTRINSIC grid_group this_grid() { return {}; }
template <unsigned Size> PARLABS_INTRINSIC thread_block_tile<Size> tiled_partition(const thread_block&) { return {}; }
template <class Group> PARLABS_INTRINSIC void sync(const Group& group) { group.sync(); }
// clang-format on

}  // namespace cooperative_groups
