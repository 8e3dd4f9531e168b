// A matrix product through tiles in shared memory, for any shape.
#include "product.hpp"

constexpr int tile = 16;

__global__ void multiply_kernel(const float* a, const float* b, float* c, int m, int k, int n) {
  __shared__ float a_tile[tile][tile];
  __shared__ float b_tile[tile][tile];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  const int row = blockIdx.y * tile + y;
  const int column = blockIdx.x * tile + x;

  // A thread that has no element of c stays all the same: it loads for the others.
  float sum = 0;
  for (int start = 0; start < k; start += tile) {
    // What hangs over an edge becomes 0, which adds nothing to a sum.
    a_tile[y][x] = row < m && start + x < k ? a[row * k + start + x] : 0;
    b_tile[y][x] = start + y < k && column < n ? b[(start + y) * n + column] : 0;
    __syncthreads();  // the tiles are full before anyone reads them

    for (int i = 0; i < tile; ++i) {
      sum += a_tile[y][i] * b_tile[i][x];
    }
    __syncthreads();  // everyone has read them before the next phase overwrites them
  }
  if (row < m && column < n) c[row * n + column] = sum;
}

void multiply(const float* a, const float* b, float* c, int m, int k, int n) {
  if (m == 0 || n == 0) return;  // with k == 0 there is still a c, to be filled with zeros
  const dim3 tiles_of_c((n + tile - 1) / tile, (m + tile - 1) / tile);
  multiply_kernel<<<tiles_of_c, dim3(tile, tile)>>>(a, b, c, m, k, n);
}
