// The runtime calls that describe a kernel, and its occupancy.
#include "gpusim/runtime/calls.hpp"
#include "gpusim/runtime/occupancy.hpp"

namespace parlabs::gpusim {
namespace {

std::uint64_t static_shared_bytes(const Launch& launch) {
  return launch.module.static_shared_bytes(launch.kernel);
}

int most_threads(const Launch& launch) {
  const auto declared = static_cast<int>(launch.kernel.most_threads);
  return declared != 0 ? declared : limits::threads_in_a_block;
}

int resident_blocks(const Launch& launch, int threads, std::size_t dynamic_bytes) {
  if (threads > most_threads(launch) || dynamic_bytes > launch.most_shared_bytes) return 0;
  return gpusim::resident_blocks(threads, static_shared_bytes(launch) + dynamic_bytes,
                                 launch.most_shared_bytes);
}

}  // namespace
}  // namespace parlabs::gpusim

using namespace parlabs;
using namespace parlabs::gpusim;

// PTX does not tell the registers and constants, so those are 0.
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  return serve([&] {
    const Launch launch = launch_of(kernel);
    constexpr int version = 10 * limits::major + limits::minor;
    answer(attributes) = {.sharedSizeBytes = static_shared_bytes(launch),
                          .constSizeBytes = 0,
                          .localSizeBytes = launch.kernel.frame_bytes,
                          .maxThreadsPerBlock = most_threads(launch),
                          .numRegs = 0,
                          .ptxVersion = version,
                          .binaryVersion = version,
                          .cacheModeCA = 0,
                          .maxDynamicSharedSizeBytes = static_cast<int>(
                              launch.most_shared_bytes - static_shared_bytes(launch)),
                          .preferredShmemCarveout = cudaSharedmemCarveoutDefault};
  });
}

cudaError_t cudaFuncSetAttribute(const void* kernel, cudaFuncAttribute attribute, int value) {
  return serve([&] {
    const std::uint64_t fixed = static_shared_bytes(launch_of(kernel));
    if (attribute != cudaFuncAttributeMaxDynamicSharedMemorySize) return;
    if (value < 0 || fixed + value > limits::shared_bytes_in_a_multiprocessor) {
      fail(cudaErrorInvalidValue, Kind::invalid_call,
           "a block of this GPU can be given at most 64 KB of shared memory");
    }
    context().most_shared_bytes[kernel] = fixed + value;
  });
}

cudaError_t cudaFuncSetCacheConfig(const void* kernel, cudaFuncCache /*preference*/) {
  return serve([&] { launch_of(kernel); });
}

cudaError_t cudaFuncSetSharedMemConfig(const void* kernel, cudaSharedMemConfig /*banks*/) {
  return serve([&] { launch_of(kernel); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, size_t shared_bytes) {
  return serve([&] { answer(blocks) = resident_blocks(launch_of(kernel), threads, shared_bytes); });
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes);
}

cudaError_t cudaOccupancyAvailableDynamicSMemPerBlock(size_t* shared_bytes, const void* kernel,
                                                      int blocks, int threads) {
  return serve([&] {
    const Launch launch = launch_of(kernel);
    if (blocks < 1 || resident_blocks(launch, threads, 0) < blocks)
      throw Failure{cudaErrorInvalidValue};
    const std::uint64_t share = limits::shared_bytes_in_a_multiprocessor / blocks /
                                shared_allocation_unit * shared_allocation_unit;
    answer(shared_bytes) = std::min(share, launch.most_shared_bytes) - static_shared_bytes(launch);
  });
}
