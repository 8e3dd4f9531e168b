// The runtime calls that describe the device, from one table. What it leaves out is 0.
#include <algorithm>
#include <cstring>

#include "gpusim/machine/limits.hpp"
#include "gpusim/runtime/calls.hpp"

namespace parlabs::gpusim {
namespace {

// CUDA 13 dropped some fields of cudaDeviceProp, and those after them moved up.
constexpr int dropped = -1;

struct Property {
  cudaDeviceAttr attribute;
  std::size_t offset;
  int bytes_earlier_in_13;
  int value;  // of a size_t, the low half
};

#define FIELD(attribute, field) cudaDevAttr##attribute, offsetof(cudaDeviceProp, field)

constexpr auto properties = std::to_array<Property>({
    {FIELD(MaxSharedMemoryPerBlock, sharedMemPerBlock), 0, limits::shared_bytes_in_a_block},
    {FIELD(MaxRegistersPerBlock, regsPerBlock), 0, limits::registers},
    {FIELD(WarpSize, warpSize), 0, warp_size},
    {FIELD(MaxPitch, memPitch), 0, limits::allocation_bytes},
    {FIELD(MaxThreadsPerBlock, maxThreadsPerBlock), 0, limits::threads_in_a_block},
    {FIELD(MaxBlockDimX, maxThreadsDim[0]), 0, limits::block_shape[0]},
    {FIELD(MaxBlockDimY, maxThreadsDim[1]), 0, limits::block_shape[1]},
    {FIELD(MaxBlockDimZ, maxThreadsDim[2]), 0, limits::block_shape[2]},
    {FIELD(MaxGridDimX, maxGridSize[0]), 0, limits::grid_shape[0]},
    {FIELD(MaxGridDimY, maxGridSize[1]), 0, limits::grid_shape[1]},
    {FIELD(MaxGridDimZ, maxGridSize[2]), 0, limits::grid_shape[2]},
    {FIELD(ClockRate, clockRate), dropped, 1'590'000},
    {FIELD(TotalConstantMemory, totalConstMem), 0, limits::constant_bytes},
    {FIELD(ComputeCapabilityMajor, major), 0, limits::major},
    {FIELD(ComputeCapabilityMinor, minor), 0, limits::minor},
    {FIELD(TextureAlignment, textureAlignment), 0, 512},
    {FIELD(GpuOverlap, deviceOverlap), dropped, 1},
    {FIELD(MultiProcessorCount, multiProcessorCount), 4, limits::multiprocessors},
    {FIELD(CanMapHostMemory, canMapHostMemory), 8, 1},
    {FIELD(ConcurrentKernels, concurrentKernels), 16, 1},
    {FIELD(AsyncEngineCount, asyncEngineCount), 16, 3},
    {FIELD(UnifiedAddressing, unifiedAddressing), 16, 1},
    {FIELD(MemoryClockRate, memoryClockRate), dropped, 5'001'000},
    {FIELD(GlobalMemoryBusWidth, memoryBusWidth), 20, 256},
    {FIELD(L2CacheSize, l2CacheSize), 20, 4 << 20},
    {FIELD(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor), 20,
     limits::threads_in_a_multiprocessor},
    {FIELD(StreamPrioritiesSupported, streamPrioritiesSupported), 20, 1},
    {FIELD(GlobalL1CacheSupported, globalL1CacheSupported), 20, 1},
    {FIELD(LocalL1CacheSupported, localL1CacheSupported), 20, 1},
    {FIELD(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor), 16,
     limits::shared_bytes_in_a_multiprocessor},
    {FIELD(MaxRegistersPerMultiprocessor, regsPerMultiprocessor), 16, limits::registers},
    {FIELD(ManagedMemory, managedMemory), 16, 1},
    {FIELD(SingleToDoublePrecisionPerfRatio, singleToDoublePrecisionPerfRatio), dropped, 32},
    {FIELD(ConcurrentManagedAccess, concurrentManagedAccess), 20, 1},
    {FIELD(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin), 24,
     limits::shared_bytes_in_a_multiprocessor},
    {FIELD(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor), 24,
     limits::blocks_in_a_multiprocessor},
});

cudaError_t describe(cudaDeviceProp* description, int device, bool as_in_13) {
  return serve([&] {
    require_device(device);
    answer(description) = {};
    std::strcpy(description->name, "parlabs simulator");
    description->totalGlobalMem = device_bytes;
    for (const auto& [attribute, offset, earlier, value] : properties) {
      if (as_in_13 && earlier == dropped) continue;
      std::memcpy(reinterpret_cast<char*>(description) + offset - (as_in_13 ? earlier : 0), &value,
                  sizeof(value));
    }
  });
}

}  // namespace
}  // namespace parlabs::gpusim

using namespace parlabs::gpusim;

// CUDA 12's name for the call.
cudaError_t cudaGetDeviceProperties_v2(cudaDeviceProp* properties, int device) {
  return describe(properties, device, false);
}

extern "C" cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  return describe(properties, device, is_cuda_13());
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  return serve([&] {
    require_device(device);
    const auto* found = std::ranges::find(properties, attribute, &Property::attribute);
    answer(value) = found != properties.end() ? found->value : 0;
  });
}
