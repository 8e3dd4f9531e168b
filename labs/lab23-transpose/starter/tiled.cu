// Part 1. This kernel is right, but each warp writes down a column of `out`, into 32 sectors.
// Goal: every warp reads along a row of `in`, and writes along a row of `out`.
#include "transpose.hpp"

constexpr int tile_size = 32;

__global__ void transpose_kernel(const float* in, float* out, int rows, int columns) {
  // TODO: load a tile into shared memory, wait for the block, and store the tile turned over.
  const int row = blockIdx.y * tile_size + threadIdx.y;
  const int column = blockIdx.x * tile_size + threadIdx.x;
  if (row < rows && column < columns) {
    out[column * rows + row] = in[row * columns + column];
  }
}

void transpose(const float* in, float* out, int rows, int columns) {
  if (rows == 0 || columns == 0) return;  // a launch needs at least one block
  const dim3 grid((columns + tile_size - 1) / tile_size, (rows + tile_size - 1) / tile_size);
  const dim3 block(tile_size, tile_size);
  transpose_kernel<<<grid, block>>>(in, out, rows, columns);
}
