// Part 3. This kernel is right for any grid. It gives each thread one stretch of the arrays, as
// you would on a CPU, so the threads of a warp work far apart.
// Goal: in every step of the loop, let neighbouring threads take neighbouring elements.
#include "vector_add.hpp"

__global__ void add_kernel(const float* a, const float* b, float* c, int n) {
  // TODO: replace the stretches with a grid-stride loop.
  const int for_a_block = n / gridDim.x + 1;
  const int for_a_thread = for_a_block / blockDim.x + 1;
  const int block_start = blockIdx.x * for_a_block;
  const int start = block_start + threadIdx.x * for_a_thread;
  const int end = min(start + for_a_thread, min(block_start + for_a_block, n));
  for (int i = start; i < end; ++i) {
    c[i] = a[i] + b[i];
  }
}

void add_with_grid(const float* a, const float* b, float* c, int n, int blocks, int threads) {
  add_kernel<<<blocks, threads>>>(a, b, c, n);
}
