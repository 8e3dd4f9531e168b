// Vector addition for arrays on the host: allocate, copy in, launch, copy out.
#include "vector_add.hpp"

__global__ void add_kernel(const float* a, const float* b, float* c, int n) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) {
    c[i] = a[i] + b[i];
  }
}

// Frees its array on every way out of the function. cudaFree does nothing with a null pointer.
struct OnDevice {
  float* data = nullptr;
  ~OnDevice() { cudaFree(data); }
};

cudaError_t add_from_host(const float* a, const float* b, float* c, int n) {
  if (n == 0) return cudaSuccess;
  const size_t bytes = n * sizeof(float);

  OnDevice left, right, sum;
  if (auto error = cudaMalloc(&left.data, bytes)) return error;
  if (auto error = cudaMalloc(&right.data, bytes)) return error;
  if (auto error = cudaMalloc(&sum.data, bytes)) return error;

  // The kernel overwrites all of the sum, so only the inputs travel to the device.
  if (auto error = cudaMemcpy(left.data, a, bytes, cudaMemcpyHostToDevice)) return error;
  if (auto error = cudaMemcpy(right.data, b, bytes, cudaMemcpyHostToDevice)) return error;

  const int threads = 256;
  add_kernel<<<(n + threads - 1) / threads, threads>>>(left.data, right.data, sum.data, n);
  if (auto error = cudaGetLastError()) return error;

  // This copy waits for the kernel, and so it also reports a fault inside the kernel.
  return cudaMemcpy(c, sum.data, bytes, cudaMemcpyDeviceToHost);
}
