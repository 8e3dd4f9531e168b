// Part 3. This kernel is right, but all the threads of the GPU queue for the same 256 counters.
// Goal: each block counts in a private copy, and adds that to `counts` at the end.
#include "histogram.hpp"

constexpr int block_size = 256;

__global__ void count_pixels(const unsigned char* pixels, int* counts, int n) {
  // TODO: clear a copy in shared memory, count many pixels a thread in it, and then merge it.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) atomicAdd(&counts[pixels[i]], 1);
}

void histogram(const unsigned char* pixels, int* counts, int n) {
  cudaMemset(counts, 0, bins * sizeof(int));
  if (n == 0) return;  // a launch needs at least one block
  const int blocks = (n + block_size - 1) / block_size;
  count_pixels<<<blocks, block_size>>>(pixels, counts, n);
}
