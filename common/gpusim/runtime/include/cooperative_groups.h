// Cooperative groups: the block, the grid's numbering, tiles of a warp, and sets of its lanes.
#pragma once

#include "cuda_runtime.h"

// The simulator knows this name as that of a barrier which it lacks.
extern "C" __device__ void cudaCGSynchronizeGrid();

namespace cooperative_groups {

// clang-format off
// The block, or some lanes of a warp.
struct thread_group {
  PARLABS_INTRINSIC explicit thread_group(unsigned lanes = 0) : lanes(lanes) {}

  PARLABS_INTRINSIC void sync() const { lanes != 0 ? __syncwarp(lanes) : __syncthreads(); }
  PARLABS_INTRINSIC unsigned size() const { return num_threads(); }
  PARLABS_INTRINSIC unsigned num_threads() const { return lanes != 0 ? __popc(lanes) : blockDim.x * blockDim.y * blockDim.z; }
  PARLABS_INTRINSIC unsigned thread_rank() const {
    if (lanes != 0) return __popc(lanes & __nvvm_read_ptx_sreg_lanemask_lt());
    return (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  }

  unsigned lanes;  // none for the block
};

struct thread_block : thread_group {
  PARLABS_INTRINSIC static void sync() { __syncthreads(); }
  PARLABS_INTRINSIC static dim3 group_index() { return blockIdx; }
  PARLABS_INTRINSIC static dim3 thread_index() { return threadIdx; }
  PARLABS_INTRINSIC static dim3 group_dim() { return blockDim; }
  PARLABS_INTRINSIC static dim3 dim_threads() { return blockDim; }
  PARLABS_INTRINSIC static unsigned num_threads() { return thread_group().num_threads(); }
  PARLABS_INTRINSIC static unsigned size() { return num_threads(); }
  PARLABS_INTRINSIC static unsigned thread_rank() { return thread_group().thread_rank(); }
};

struct grid_group {
  using Count = unsigned long long;
  PARLABS_INTRINSIC static bool is_valid() { return false; }  // no launch is cooperative
  PARLABS_INTRINSIC static void sync() { cudaCGSynchronizeGrid(); }
  PARLABS_INTRINSIC static dim3 block_index() { return blockIdx; }
  PARLABS_INTRINSIC static dim3 dim_blocks() { return gridDim; }
  PARLABS_INTRINSIC static dim3 group_dim() { return gridDim; }
  PARLABS_INTRINSIC static Count num_blocks() { return Count{gridDim.x} * gridDim.y * gridDim.z; }
  PARLABS_INTRINSIC static Count num_threads() { return num_blocks() * thread_block::size(); }
  PARLABS_INTRINSIC static Count size() { return num_threads(); }
  PARLABS_INTRINSIC static Count block_rank() { return (Count{blockIdx.z} * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x; }
  PARLABS_INTRINSIC static Count thread_rank() { return block_rank() * thread_block::size() + thread_block::thread_rank(); }
};

struct coalesced_group : thread_group {
  PARLABS_INTRINSIC explicit coalesced_group(unsigned lanes, unsigned part = 0, unsigned parts = 1)
      : thread_group(lanes), part(part), parts(parts) {}

  PARLABS_INTRINSIC void sync() const { __syncwarp(lanes); }
  PARLABS_INTRINSIC unsigned meta_group_rank() const { return part; }
  PARLABS_INTRINSIC unsigned meta_group_size() const { return parts; }
  PARLABS_INTRINSIC int any(int holds) const { return __any_sync(lanes, holds); }
  PARLABS_INTRINSIC int all(int holds) const { return __all_sync(lanes, holds); }
  PARLABS_INTRINSIC unsigned ballot(int holds) const { return as_ranks(__ballot_sync(lanes, holds)); }
  template <class T> PARLABS_INTRINSIC unsigned match_any(T value) const { return as_ranks(__match_any_sync(lanes, value)); }
  template <class T> PARLABS_INTRINSIC unsigned match_all(T value, int& alike) const { return as_ranks(__match_all_sync(lanes, value, &alike)); }
  template <class T> PARLABS_INTRINSIC T shfl(T value, unsigned rank) const {
    return by_words(value, [&](int word) { return __shfl_sync(lanes, word, __fns(lanes, 0, rank % size() + 1)); });
  }
  template <class T> PARLABS_INTRINSIC T shfl_up(T value, unsigned by) const { return shfl(value, thread_rank() - (by <= thread_rank() ? by : 0)); }
  template <class T> PARLABS_INTRINSIC T shfl_down(T value, unsigned by) const { return shfl(value, thread_rank() + (by < size() - thread_rank() ? by : 0)); }

  unsigned part, parts;  // of the group that this one was cut from

 protected:
  template <class T, class Shuffle>
  PARLABS_INTRINSIC static T by_words(T value, Shuffle shuffle) {
    int words[(sizeof(T) + 3) / 4] = {};
    __builtin_memcpy(words, &value, sizeof(T));
    for (int& word : words) word = shuffle(word);
    __builtin_memcpy(&value, words, sizeof(T));
    return value;
  }

 private:
  PARLABS_INTRINSIC unsigned as_ranks(unsigned some) const {
    unsigned ranks = 0;
    for (; some != 0; some &= some - 1) ranks |= 1U << __popc(lanes & ((some & -some) - 1));
    return ranks;
  }
};

template <unsigned Size, class Parent = void>
struct thread_block_tile : coalesced_group {
  static_assert(Size <= 32, "a tile of more than 32 threads needs the CUDA Toolkit");
  static_assert((Size & (Size - 1)) == 0, "a tile's size is a power of two");

  PARLABS_INTRINSIC thread_block_tile(unsigned part, unsigned parts) : coalesced_group(~0U >> (32 - Size) << first_lane(), part, parts) {}
  template <class Other>
  PARLABS_INTRINSIC thread_block_tile(const thread_block_tile<Size, Other>& same) : coalesced_group(same) {}

  PARLABS_INTRINSIC static constexpr unsigned num_threads() { return Size; }
  PARLABS_INTRINSIC static constexpr unsigned size() { return Size; }
  PARLABS_INTRINSIC static unsigned thread_rank() { return thread_block::thread_rank() % Size; }
  PARLABS_INTRINSIC unsigned ballot(int holds) const { return __ballot_sync(lanes, holds) >> first_lane(); }
  template <class T> PARLABS_INTRINSIC T shfl(T value, int rank) const { return by_words(value, [&](int word) { return __shfl_sync(lanes, word, rank, Size); }); }
  template <class T> PARLABS_INTRINSIC T shfl_up(T value, unsigned by) const { return by_words(value, [&](int word) { return __shfl_up_sync(lanes, word, by, Size); }); }
  template <class T> PARLABS_INTRINSIC T shfl_down(T value, unsigned by) const { return by_words(value, [&](int word) { return __shfl_down_sync(lanes, word, by, Size); }); }
  template <class T> PARLABS_INTRINSIC T shfl_xor(T value, unsigned bits) const { return by_words(value, [&](int word) { return __shfl_xor_sync(lanes, word, bits, Size); }); }

 private:
  PARLABS_INTRINSIC static unsigned first_lane() { return thread_block::thread_rank() % 32 / Size * Size; }
};

PARLABS_INTRINSIC thread_block this_thread_block() { return thread_block(); }
PARLABS_INTRINSIC grid_group this_grid() { return {}; }
PARLABS_INTRINSIC thread_block_tile<1> this_thread() { return {0, 1}; }
PARLABS_INTRINSIC coalesced_group coalesced_threads() { return coalesced_group(__activemask()); }

template <unsigned Size, class Parent>
PARLABS_INTRINSIC thread_block_tile<Size, Parent> tiled_partition(const Parent& parent) {
  return {parent.thread_rank() / Size, (parent.size() + Size - 1) / Size};
}
PARLABS_INTRINSIC coalesced_group tiled_partition(const thread_group& parent, unsigned size) {
  const unsigned part = parent.thread_rank() / size;
  const unsigned among = parent.lanes != 0 ? parent.lanes : ~0U;
  return coalesced_group(__match_any_sync(among, part), part, (parent.size() + size - 1) / size);
}
template <class Label>
PARLABS_INTRINSIC coalesced_group labeled_partition(const coalesced_group& parent, Label label) { return coalesced_group(__match_any_sync(parent.lanes, label)); }
PARLABS_INTRINSIC coalesced_group binary_partition(const coalesced_group& parent, bool side) { return labeled_partition(parent, side); }

template <class Group> PARLABS_INTRINSIC void sync(const Group& group) { group.sync(); }
template <class Group> PARLABS_INTRINSIC auto thread_rank(const Group& group) { return group.thread_rank(); }
template <class Group> PARLABS_INTRINSIC auto group_size(const Group& group) { return group.size(); }
// clang-format on

}  // namespace cooperative_groups
