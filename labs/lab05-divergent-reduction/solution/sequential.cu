// Block sums with sequential addressing: full warps, and no bank conflicts.
#include "reduce.hpp"

__global__ void sum_block(const int* x, int* sums, int n) {
  __shared__ int partial[block_size];
  const int tid = threadIdx.x;
  const int i = blockIdx.x * block_size + tid;
  partial[tid] = i < n ? x[i] : 0;
  __syncthreads();

  // Each round folds the upper half onto the lower, so a warp reads 32 neighbouring words.
  for (int s = block_size / 2; s > 0; s /= 2) {
    if (tid < s) {
      partial[tid] += partial[tid + s];
    }
    __syncthreads();
  }

  if (tid == 0) sums[blockIdx.x] = partial[0];
}

void block_sums(const int* x, int* sums, int n) {
  if (n == 0) return;  // a launch needs at least one block
  const int blocks = (n + block_size - 1) / block_size;
  sum_block<<<blocks, block_size>>>(x, sums, n);
}
