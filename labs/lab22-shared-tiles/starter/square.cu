// Part 1. This kernel is right, but every thread reads a whole row of a and a whole column of b
// from global memory, as do its neighbours.
// Goal: let each block load them once, a tile at a time, into shared memory.
#include "product.hpp"

constexpr int tile = 16;

__global__ void multiply_kernel(const float* a, const float* b, float* c, int n) {
  const int row = blockIdx.y * tile + threadIdx.y;
  const int column = blockIdx.x * tile + threadIdx.x;

  // TODO: work in phases. In each, load one tile of a and one of b, and add up products from those.
  float sum = 0;
  for (int i = 0; i < n; ++i) {
    sum += a[row * n + i] * b[i * n + column];
  }
  c[row * n + column] = sum;
}

void multiply_square(const float* a, const float* b, float* c, int n) {
  if (n == 0) return;  // a launch needs at least one block
  multiply_kernel<<<dim3(n / tile, n / tile), dim3(tile, tile)>>>(a, b, c, n);
}
