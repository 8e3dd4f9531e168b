// A transpose through shared memory, so that global memory is only read and written along rows.
#include "transpose.hpp"

constexpr int tile_size = 32;

__global__ void transpose_kernel(const float* in, float* out, int rows, int columns) {
  __shared__ float tile[tile_size][tile_size];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  // The tile's corner in `in`. In `out` the two change places.
  const int top = blockIdx.y * tile_size;
  const int left = blockIdx.x * tile_size;

  if (top + y < rows && left + x < columns) {
    tile[y][x] = in[(top + y) * columns + left + x];
  }
  __syncthreads();

  // x still runs along a row. So this is another thread's element, and it needs its own test.
  if (left + y < columns && top + x < rows) {
    out[(left + y) * rows + top + x] = tile[x][y];
  }
}

void transpose(const float* in, float* out, int rows, int columns) {
  if (rows == 0 || columns == 0) return;  // a launch needs at least one block
  const dim3 grid((columns + tile_size - 1) / tile_size, (rows + tile_size - 1) / tile_size);
  const dim3 block(tile_size, tile_size);
  transpose_kernel<<<grid, block>>>(in, out, rows, columns);
}
