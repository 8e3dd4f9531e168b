// A transpose through a padded tile: coalesced on both sides, and with no bank conflicts.
#include "transpose.hpp"

// The padding is what the part asks for. The larger tile and the flat block give each thread 8
// elements, so that it has 8 loads under way at once.
constexpr int tile_size = 64;
constexpr int block_rows = 8;

__global__ void transpose_kernel(const float* in, float* out, int rows, int columns) {
  // The spare word puts each row one bank further on than the row above it.
  __shared__ float tile[tile_size][tile_size + 1];
  const int x = threadIdx.x;
  const int top = blockIdx.y * tile_size;
  const int left = blockIdx.x * tile_size;

  // The loops' bounds are constants, so the compiler unrolls them.
  for (int step = 0; step < tile_size; step += block_rows) {
    const int y = step + threadIdx.y;
    const bool inside = top + y < rows && left + x < columns;
    tile[y][x] = inside ? in[(top + y) * columns + left + x] : 0;
  }
  __syncthreads();

  for (int step = 0; step < tile_size; step += block_rows) {
    const int y = step + threadIdx.y;
    if (left + y < columns && top + x < rows) out[(left + y) * rows + top + x] = tile[x][y];
  }
}

void transpose(const float* in, float* out, int rows, int columns) {
  if (rows == 0 || columns == 0) return;  // a launch needs at least one block
  const dim3 grid((columns + tile_size - 1) / tile_size, (rows + tile_size - 1) / tile_size);
  const dim3 block(tile_size, block_rows);
  transpose_kernel<<<grid, block>>>(in, out, rows, columns);
}
