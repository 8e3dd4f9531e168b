// The scan of Hillis and Steele, on one tile for each block.
#include "scan.hpp"

__global__ void scan_each_tile(const int* x, int* sums, int n) {
  __shared__ int tile[tile_size];
  const int tid = threadIdx.x;
  const int i = blockIdx.x * tile_size + tid;
  int sum = i < n ? x[i] : 0;

  // Before each round, `sum` covers the `distance` elements that end at this thread's own.
  for (int distance = 1; distance < tile_size; distance *= 2) {
    tile[tid] = sum;
    __syncthreads();  // all have written, so all may read
    if (tid >= distance) sum += tile[tid - distance];
    __syncthreads();  // all have read, so all may write again
  }

  if (i < n) sums[i] = sum;
}

void scan_tiles(const int* x, int* sums, int n) {
  if (n == 0) return;  // a launch needs at least one block
  const int tiles = (n + tile_size - 1) / tile_size;
  scan_each_tile<<<tiles, tile_size>>>(x, sums, n);
}
