// Part 2. This is the plain kernel again. Try your answer to part 1 here first.
// Goal: keep the loads and stores coalesced, and let no two lanes need the same bank.
#include "transpose.hpp"

constexpr int tile_size = 32;

__global__ void transpose_kernel(const float* in, float* out, int rows, int columns) {
  // TODO: lay the tile out so that both a row and a column of it lie in 32 different banks.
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
