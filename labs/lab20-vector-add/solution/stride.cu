// Vector addition with a grid-stride loop: right for any grid, and coalesced.
#include "vector_add.hpp"

// __restrict__ promises that the arrays do not overlap. With that, and with the stride in an int,
// the compiler can unroll the loop and start several loads before the first store.
__global__ void add_kernel(const float* __restrict__ a, const float* __restrict__ b,
                           float* __restrict__ c, int n) {
  const int first = blockIdx.x * blockDim.x + threadIdx.x;
  const int stride = gridDim.x * blockDim.x;
  for (int i = first; i < n; i += stride) {
    c[i] = a[i] + b[i];
  }
}

void add_with_grid(const float* a, const float* b, float* c, int n, int blocks, int threads) {
  add_kernel<<<blocks, threads>>>(a, b, c, n);
}
