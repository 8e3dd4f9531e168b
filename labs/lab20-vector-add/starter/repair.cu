// Part 1. This code is right for n = 256 and for n = 65536, and has two bugs.
// Goal: one thread for each element, for any n.
#include "vector_add.hpp"

// TODO: find both bugs. One is in the kernel, and one is in the function that launches it.
__global__ void add_kernel(const float* a, const float* b, float* c, int n) {
  const int i = blockIdx.x * gridDim.x + threadIdx.x;
  if (i < n) {
    c[i] = a[i] + b[i];
  }
}

void add(const float* a, const float* b, float* c, int n) {
  if (n == 0) return;  // a launch needs at least one block
  const int threads = 256;
  const int blocks = n / threads;
  add_kernel<<<blocks, threads>>>(a, b, c, n);
}
