// Kernels whose results the host can work out too.
#include <stdio.h>

#include "programs.hpp"

using programs::Word;

#define KERNEL extern "C" __global__ void
#define APPLY(name)                                      \
  KERNEL name(Word* out, const Word* a, const Word* b) { \
    const int i = blockIdx.x * blockDim.x + threadIdx.x; \
    out[i] = programs::name(a[i], b[i]);                 \
  }
FOR_EACH_PROGRAM(APPLY)

KERNEL numbers_its_threads(uint4* out) {
  const unsigned block = (blockIdx.z * gridDim.y + blockIdx.y) * gridDim.x + blockIdx.x;
  const unsigned thread = (threadIdx.z * blockDim.y + threadIdx.y) * blockDim.x + threadIdx.x;
  out[block * blockDim.x * blockDim.y * blockDim.z + thread] =
      make_uint4(threadIdx.x, threadIdx.z, blockIdx.y, __shfl_sync(__activemask(), thread, 0));
}

__device__ int totals[2] = {100, 200};
__device__ int third = 300;
__device__ int* pointer = &third;

__device__ __attribute__((noinline)) void add_to(int* anywhere, int value) {
  *anywhere += value;
}

// One function reaches global, shared and local memory, through generic addresses.
KERNEL uses_every_space(int* out) {
  extern __shared__ int dynamic[];
  int local = 1;
  dynamic[1] = 10;
  add_to(&local, 2);
  add_to(&dynamic[1], local);
  add_to(&totals[1], dynamic[1]);
  out[0] = totals[0] + *pointer;
  out[1] = totals[1];
}

KERNEL prints() {
  const int i = threadIdx.x;
  printf("%d|%5.2f|%s|%-3c|%lld|%#x|%*u|100%%\n", -i, i + 0.5, "text", 'a' + i, 1LL << 40, 255, 3,
         7);
}

__device__ __attribute__((noinline)) int endless(int depth, int* out) {
  return depth < 0 ? 0 : (out[0] = endless(depth + 1, out));
}

KERNEL recurses_without_end(int* out) {
  endless(0, out);
}
