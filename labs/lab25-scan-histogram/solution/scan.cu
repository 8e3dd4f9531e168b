// Scan, then add: scan each tile, scan the tiles' totals in the same way, and add those back.
#include "scan.hpp"

__global__ void scan_each_tile(const int* x, int* sums, int* totals, int n) {
  __shared__ int tile[tile_size];
  const int tid = threadIdx.x;
  const int i = blockIdx.x * tile_size + tid;
  int sum = i < n ? x[i] : 0;

  for (int distance = 1; distance < tile_size; distance *= 2) {
    tile[tid] = sum;
    __syncthreads();
    if (tid >= distance) sum += tile[tid - distance];
    __syncthreads();
  }

  if (i < n) sums[i] = sum;
  // A short tile was filled up with zeros, so its last thread has the total too.
  if (tid == tile_size - 1) totals[blockIdx.x] = sum;
}

// running[t] takes in tile t itself, so each tile needs the one before its own.
__global__ void add_earlier_tiles(int* sums, const int* running, int n) {
  const int i = blockIdx.x * tile_size + threadIdx.x;
  if (blockIdx.x > 0 && i < n) sums[i] += running[blockIdx.x - 1];
}

void scan(const int* x, int* sums, int n) {
  if (n == 0) return;  // a launch needs at least one block
  const int tiles = (n + tile_size - 1) / tile_size;
  int* totals = nullptr;
  cudaMalloc(&totals, 2 * tiles * sizeof(int));
  int* const running = totals + tiles;

  // A launch starts only when the one before it has ended: that is the barrier between blocks.
  scan_each_tile<<<tiles, tile_size>>>(x, sums, totals, n);
  if (tiles > 1) {
    scan(totals, running, tiles);  // 256 times shorter, so the recursion is shallow
    add_earlier_tiles<<<tiles, tile_size>>>(sums, running, n);
  }
  cudaFree(totals);
}
