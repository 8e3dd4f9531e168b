// Block sums with a strided index: full warps, at the price of bank conflicts.
#include "reduce.hpp"

__global__ void sum_block(const int* x, int* sums, int n) {
  __shared__ int partial[block_size];
  const int tid = threadIdx.x;
  const int i = blockIdx.x * block_size + tid;
  partial[tid] = i < n ? x[i] : 0;
  __syncthreads();

  for (int s = 1; s < block_size; s *= 2) {
    // Thread t takes the t-th pair, so the threads that work are the first ones, in whole warps.
    const int index = 2 * s * tid;
    if (index < block_size) {
      partial[index] += partial[index + s];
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
