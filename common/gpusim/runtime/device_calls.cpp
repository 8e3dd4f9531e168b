// The runtime calls that choose, set up, wait for and reset the device.
#include <array>

#include "gpusim/runtime/calls.hpp"

namespace parlabs::gpusim {
namespace {

// A program gets back what it has set. Only the heap's size changes what a kernel does.
struct Settings {
  unsigned flags = cudaDeviceMapHost;
  cudaFuncCache cache = cudaFuncCachePreferNone;
  std::array<std::size_t, 3> limits = {1 << 10, 1 << 20, 8 << 20};  // by cudaLimit
};
constinit Settings settings;

std::size_t& value_of(cudaLimit limit) {
  if (limit < 0 || limit >= std::ssize(settings.limits)) throw Failure{cudaErrorUnsupportedLimit};
  return settings.limits[limit];
}

}  // namespace
}  // namespace parlabs::gpusim

using namespace parlabs::gpusim;

cudaError_t cudaDeviceSynchronize() {
  return serve_after_waiting();
}

// __device__ variables keep their values, where a GPU would load them afresh.
cudaError_t cudaDeviceReset() {
  const std::lock_guard turn(context().turn);
  context().faults.code = cudaSuccess;
  return serve_after_waiting([] {
    release_allocations();
    context().faults.registered.clear();
    context().streams.clear();
    context().events.clear();
  });
}

cudaError_t cudaThreadSynchronize() {
  return cudaDeviceSynchronize();
}

cudaError_t cudaThreadExit() {
  return cudaDeviceReset();
}

cudaError_t cudaGetDeviceCount(int* count) {
  return serve([&] { answer(count) = 1; });
}

cudaError_t cudaGetDevice(int* device) {
  return serve([&] { answer(device) = 0; });
}

cudaError_t cudaSetDevice(int device) {
  return serve([&] { require_device(device); });
}

cudaError_t cudaChooseDevice(int* device, const cudaDeviceProp* /*wanted*/) {
  return cudaGetDevice(device);
}

cudaError_t cudaDeviceCanAccessPeer(int* can, int device, int peer) {
  return serve([&] {
    require_device(device);
    require_device(peer);
    answer(can) = 0;
  });
}

cudaError_t cudaSetDeviceFlags(unsigned flags) {
  return serve([&] { settings.flags = flags | cudaDeviceMapHost; });
}

cudaError_t cudaGetDeviceFlags(unsigned* flags) {
  return serve([&] { answer(flags) = settings.flags; });
}

cudaError_t cudaDeviceSetLimit(cudaLimit limit, size_t value) {
  return serve([&] {
    value_of(limit) = value;
    context().simulator.services().heap_limit = value_of(cudaLimitMallocHeapSize);
  });
}

cudaError_t cudaDeviceGetLimit(size_t* value, cudaLimit limit) {
  return serve([&] { answer(value) = value_of(limit); });
}

cudaError_t cudaDeviceSetCacheConfig(cudaFuncCache preference) {
  return serve([&] { settings.cache = preference; });
}

cudaError_t cudaDeviceGetCacheConfig(cudaFuncCache* preference) {
  return serve([&] { answer(preference) = settings.cache; });
}

// Only Kepler had banks of another width.
cudaError_t cudaDeviceSetSharedMemConfig(cudaSharedMemConfig /*banks*/) {
  return serve([] {});
}

cudaError_t cudaDeviceGetSharedMemConfig(cudaSharedMemConfig* banks) {
  return serve([&] { answer(banks) = cudaSharedMemBankSizeFourByte; });
}

cudaError_t cudaRuntimeGetVersion(int* version) {
  return serve([&] { answer(version) = is_cuda_13() ? 13000 : CUDART_VERSION; });
}

cudaError_t cudaDriverGetVersion(int* version) {
  return cudaRuntimeGetVersion(version);
}

// Every launch is counted anyway.
cudaError_t cudaProfilerStart() {
  return serve([] {});
}

cudaError_t cudaProfilerStop() {
  return serve([] {});
}
