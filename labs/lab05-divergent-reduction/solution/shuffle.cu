// The sum of any number of elements: first in registers, then across each warp, block and the grid.
#include "reduce.hpp"

constexpr int warp_lanes = 32;
constexpr int warps = block_size / warp_lanes;
// Enough to keep a GPU busy, and few enough that each thread gets many elements of a long array.
constexpr int most_blocks = 256;

// Lane 0 gets the sum of the warp's values. All 32 lanes must call it.
__device__ int warp_sum(int value) {
  for (int offset = warp_lanes / 2; offset > 0; offset /= 2) {
    value += __shfl_down_sync(0xffffffff, value, offset);
  }
  return value;
}

__global__ void sum_all(const int* x, int* total, int n) {
  __shared__ int warp_sums[warps];
  const int lane = threadIdx.x % warp_lanes;
  const int warp = threadIdx.x / warp_lanes;

  // Stepping by the whole grid keeps neighbouring threads on neighbouring elements. With the step
  // in an int, the compiler unrolls the loop, and several loads are under way at once.
  const int step = gridDim.x * blockDim.x;
  int sum = 0;
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += step) sum += x[i];

  sum = warp_sum(sum);
  if (lane == 0) warp_sums[warp] = sum;
  __syncthreads();

  if (warp == 0) {
    sum = warp_sum(lane < warps ? warp_sums[lane] : 0);
    // Blocks run in any order, so they can meet only in an atomic operation.
    if (lane == 0) atomicAdd(total, sum);
  }
}

void total_sum(const int* x, int* total, int n) {
  cudaMemset(total, 0, sizeof(int));
  if (n == 0) return;  // a launch needs at least one block
  const int blocks = min((n + block_size - 1) / block_size, most_blocks);
  sum_all<<<blocks, block_size>>>(x, total, n);
}
