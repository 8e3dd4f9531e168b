// Times each launch on a real GPU. The linker sends the student's launches here.
//
// Events around the whole call would charge for cudaMalloc, which takes longer than the kernels do.
#include <atomic>

#include "wallclock/gpu.hpp"

namespace parlabs::wallclock {
namespace {

std::atomic<double> kernel_seconds = 0;

// The first parameter is a kernel's address, or from CUDA 13 on its handle.
using LaunchCall = cudaError_t(const void*, dim3, dim3, void**, std::size_t, cudaStream_t);

// It waits for the kernel, so a fault is reported at that kernel's line.
template <class Call, class... Arguments>
cudaError_t timed(cudaStream_t stream, Call launch, Arguments... arguments) {
  EventStopwatch stopwatch(stream);
  require(launch(arguments...));
  kernel_seconds += stopwatch.stop();
  return cudaSuccess;
}

}  // namespace

double take_kernel_seconds() {
  return kernel_seconds.exchange(0);
}

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {
LaunchCall __real_cudaLaunchKernel;
cudaError_t __wrap_cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                    std::size_t shared_bytes, cudaStream_t stream) {
  return timed(stream, __real_cudaLaunchKernel, kernel, grid, block, arguments, shared_bytes,
               stream);
}

#if CUDART_VERSION >= 11080
// CUB and Thrust launch through this one.
decltype(cudaLaunchKernelExC) __real_cudaLaunchKernelExC;
cudaError_t __wrap_cudaLaunchKernelExC(const cudaLaunchConfig_t* shape, const void* kernel,
                                       void** arguments) {
  return timed(shape->stream, __real_cudaLaunchKernelExC, shape, kernel, arguments);
}
#endif

#if CUDART_VERSION >= 13000
LaunchCall __real___cudaLaunchKernel;
cudaError_t __wrap___cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                                      std::size_t shared_bytes, cudaStream_t stream) {
  return timed(stream, __real___cudaLaunchKernel, kernel, grid, block, arguments, shared_bytes,
               stream);
}
#endif
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)

}  // namespace parlabs::wallclock
