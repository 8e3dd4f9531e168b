// A matrix product through tiles in shared memory, for sides that the tile divides.
#include "product.hpp"

constexpr int tile = 16;

__global__ void multiply_kernel(const float* a, const float* b, float* c, int n) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * tile + y;
  const int column = blockIdx.x * tile + x;

  float sum = 0;
  for (int start = 0; start < n; start += tile) {
    // x runs along a row in both loads, so both are coalesced.
    a_tile[y][x] = a[row * n + start + x];
    b_tile[y][x] = b[(start + y) * n + column];
    __syncthreads();  // the tiles are full before anyone reads them

    for (int i = 0; i < tile; ++i) {
      sum += a_tile[y][i] * b_tile[i][x];
    }
    __syncthreads();  // everyone has read them before the next phase overwrites them
  }
  c[row * n + column] = sum;
}

void multiply_square(const float* a, const float* b, float* c, int n) {
  if (n == 0) return;  // a launch needs at least one block
  multiply_kernel<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(a, b, c, n);
}
