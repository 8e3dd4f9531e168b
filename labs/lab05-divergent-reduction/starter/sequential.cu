// Part 2. This is the divergent kernel again. Try your answer to part 1 here first.
// Goal: keep the warps full, and let neighbouring threads use neighbouring words of `partial`.
#include "reduce.hpp"

__global__ void sum_block(const int* x, int* sums, int n) {
  __shared__ int partial[block_size];
  const int tid = threadIdx.x;
  const int i = blockIdx.x * block_size + tid;
  partial[tid] = i < n ? x[i] : 0;
  __syncthreads();

  // TODO: pair the elements differently, so that no two lanes need the same bank.
  for (int s = 1; s < block_size; s *= 2) {
    if (tid % (2 * s) == 0) {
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
