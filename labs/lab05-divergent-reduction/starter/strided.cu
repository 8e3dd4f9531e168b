// Part 1. This kernel is right, but the threads that add are spread over all the warps.
// Goal: make the same additions with threads 0, 1, 2, ..., so that the warps that work are full.
#include "reduce.hpp"

__global__ void sum_block(const int* x, int* sums, int n) {
  __shared__ int partial[block_size];
  const int tid = threadIdx.x;
  const int i = blockIdx.x * block_size + tid;
  partial[tid] = i < n ? x[i] : 0;
  __syncthreads();

  // TODO: replace the test with %. Let each thread compute the index of the pair that it adds.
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
