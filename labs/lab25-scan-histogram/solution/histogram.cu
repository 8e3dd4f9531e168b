// A histogram with a private copy for each block, in shared memory.
#include "histogram.hpp"

constexpr int block_size = 256;
// A copy costs 256 atomic operations to merge, so a block should count far more pixels than that.
constexpr int pixels_a_block = 32 * block_size;

__global__ void count_pixels(const unsigned char* pixels, int* counts, int n) {
  __shared__ int copy[bins];
  for (int bin = threadIdx.x; bin < bins; bin += block_size) copy[bin] = 0;
  __syncthreads();

  // The block's threads still share the copy, so they still need atomic operations.
  const int step = gridDim.x * block_size;
  for (int i = blockIdx.x * block_size + threadIdx.x; i < n; i += step) {
    atomicAdd(&copy[pixels[i]], 1);
  }
  __syncthreads();

  for (int bin = threadIdx.x; bin < bins; bin += block_size) atomicAdd(&counts[bin], copy[bin]);
}

void histogram(const unsigned char* pixels, int* counts, int n) {
  cudaMemset(counts, 0, bins * sizeof(int));
  if (n == 0) return;  // a launch needs at least one block
  const int blocks = (n + pixels_a_block - 1) / pixels_a_block;
  count_pixels<<<blocks, block_size>>>(pixels, counts, n);
}
