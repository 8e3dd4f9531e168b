// Forms that courses and textbooks use and that CUDA 13 has removed. Every .cu file gets them back,
// so that the version of nvcc changes no verdict.
#pragma once

#if CUDART_VERSION >= 13000

struct cudaDevicePropWithClocks : cudaDeviceProp {
  int clockRate, memoryClockRate, deviceOverlap, kernelExecTimeoutEnabled, computeMode;
};

inline cudaError_t cudaGetDeviceProperties(cudaDevicePropWithClocks* all, int device) {
  const cudaError_t error = cudaGetDeviceProperties(static_cast<cudaDeviceProp*>(all), device);
  if (error != cudaSuccess) return error;
  cudaDeviceGetAttribute(&all->clockRate, cudaDevAttrClockRate, device);
  cudaDeviceGetAttribute(&all->memoryClockRate, cudaDevAttrMemoryClockRate, device);
  cudaDeviceGetAttribute(&all->deviceOverlap, cudaDevAttrGpuOverlap, device);
  cudaDeviceGetAttribute(&all->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout, device);
  return cudaDeviceGetAttribute(&all->computeMode, cudaDevAttrComputeMode, device);
}
#define cudaDeviceProp cudaDevicePropWithClocks

inline cudaMemLocation cudaMemLocationOf(int device) {
  return {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
}
inline cudaError_t cudaMemPrefetchAsync(const void* pointer, size_t size, int device,
                                        cudaStream_t stream = nullptr) {
  return cudaMemPrefetchAsync(pointer, size, cudaMemLocationOf(device), 0, stream);
}
inline cudaError_t cudaMemAdvise(const void* pointer, size_t size, cudaMemoryAdvise advice,
                                 int device) {
  return cudaMemAdvise(pointer, size, advice, cudaMemLocationOf(device));
}

inline cudaError_t cudaThreadSynchronize() {
  return cudaDeviceSynchronize();
}
inline cudaError_t cudaThreadExit() {
  return cudaDeviceReset();
}

#endif
