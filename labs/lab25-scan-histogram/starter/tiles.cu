// Part 1. Goal: each block scans one tile, in a number of rounds that grows like log(tile_size).
#include "scan.hpp"

__global__ void scan_each_tile(const int* x, int* sums, int n) {
  // TODO: load the tile into shared memory, scan it there, and store it. The last may be short.
}

void scan_tiles(const int* x, int* sums, int n) {
  if (n == 0) return;  // a launch needs at least one block
  const int tiles = (n + tile_size - 1) / tile_size;
  scan_each_tile<<<tiles, tile_size>>>(x, sums, n);
}
