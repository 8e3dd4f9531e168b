// Vector addition with one thread for each element.
#include "vector_add.hpp"

__global__ void add_kernel(const float* a, const float* b, float* c, int n) {
  // Each of the blocks before this one holds blockDim.x threads.
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    c[i] = a[i] + b[i];
  }
}

void add(const float* a, const float* b, float* c, int n) {
  if (n == 0) return;  // a launch needs at least one block
  const int threads = 256;
  // Rounded up, so that the last n % threads elements get a block too.
  const int blocks = (n + threads - 1) / threads;
  add_kernel<<<blocks, threads>>>(a, b, c, n);
}
