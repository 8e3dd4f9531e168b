// Part 2. Here a, b and c are in the host's memory, which a kernel cannot reach.
// Goal: add them on the device, copy no more than that needs, and leave nothing allocated.
#include "vector_add.hpp"

__global__ void add_kernel(const float* a, const float* b, float* c, int n) {
  // TODO: your kernel from part 1.
}

cudaError_t add_from_host(const float* a, const float* b, float* c, int n) {
  // TODO: allocate, copy in, launch, copy out and free. Remember that n may be 0.
  // The grader makes each allocation, copy and launch fail in turn. Return the error: do not exit.
  return cudaSuccess;
}
