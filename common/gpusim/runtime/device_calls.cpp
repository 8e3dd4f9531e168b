// The runtime calls about the device, errors, streams and events. Work is done when it is issued,
// so there is never anything to wait for.
#include <algorithm>
#include <chrono>
#include <cstring>
#include <optional>
#include <utility>

#include "gpusim/machine/limits.hpp"
#include "gpusim/runtime/context.hpp"

struct CUstream_st {};

struct CUevent_st {
  std::optional<std::chrono::steady_clock::time_point> recorded;
};

namespace parlabs::gpusim {
namespace {

struct ErrorWords {
  cudaError_t code;
  const char* name;
  const char* text;
};

ErrorWords words_for(cudaError_t code) {
  constexpr std::array<ErrorWords, 9> known = {{
      {cudaSuccess, "cudaSuccess", "no error"},
      {cudaErrorInvalidValue, "cudaErrorInvalidValue", "invalid argument"},
      {cudaErrorMemoryAllocation, "cudaErrorMemoryAllocation", "out of memory"},
      {cudaErrorInvalidConfiguration, "cudaErrorInvalidConfiguration",
       "invalid configuration argument"},
      {cudaErrorInvalidSymbol, "cudaErrorInvalidSymbol", "invalid device symbol"},
      {cudaErrorInvalidMemcpyDirection, "cudaErrorInvalidMemcpyDirection",
       "invalid copy direction for memcpy"},
      {cudaErrorInvalidDeviceFunction, "cudaErrorInvalidDeviceFunction", "invalid device function"},
      {cudaErrorInvalidDevice, "cudaErrorInvalidDevice", "invalid device ordinal"},
      {cudaErrorInvalidResourceHandle, "cudaErrorInvalidResourceHandle", "invalid resource handle"},
  }};
  for (const ErrorWords& words : known) {
    if (words.code == code) return words;
  }
  return {code, "unrecognized error code", "unrecognized error code"};
}

cudaError_t fail_as_not_created(const std::string& what) {
  return fail(cudaErrorInvalidResourceHandle, Kind::invalid_call,
              "this " + what + " was never created");
}

}  // namespace
}  // namespace parlabs::gpusim

using namespace parlabs;
using namespace parlabs::gpusim;

cudaError_t cudaDeviceSynchronize() {
  return cudaSuccess;
}

cudaError_t cudaGetLastError() {
  return std::exchange(context().last_error, cudaSuccess);
}

cudaError_t cudaPeekAtLastError() {
  return context().last_error;
}

const char* cudaGetErrorName(cudaError_t error) {
  return words_for(error).name;
}

const char* cudaGetErrorString(cudaError_t error) {
  return words_for(error).text;
}

cudaError_t cudaGetDeviceCount(int* count) {
  *count = 1;
  return cudaSuccess;
}

cudaError_t cudaGetDevice(int* device) {
  *device = 0;
  return cudaSuccess;
}

cudaError_t cudaSetDevice(int device) {
  if (device == 0) return cudaSuccess;
  return fail(cudaErrorInvalidDevice, Kind::invalid_call, "there is only device 0");
}

cudaError_t cudaGetDeviceProperties(cudaDeviceProp* properties, int device) {
  if (const cudaError_t error = cudaSetDevice(device)) return error;
  cudaDeviceProp& all = *properties;
  std::memset(&all, 0, sizeof(all));
  std::strcpy(all.name, "parlabs simulator");
  all.totalGlobalMem = all.memPitch = limits::allocation_bytes;
  all.sharedMemPerBlock = limits::shared_bytes_in_a_block;
  all.regsPerBlock = limits::registers;
  all.warpSize = warp_size;
  all.maxThreadsPerBlock = limits::threads_in_a_block;
  std::copy_n(limits::block_shape.begin(), 3, all.maxThreadsDim);
  std::copy_n(limits::grid_shape.begin(), 3, all.maxGridSize);
  all.totalConstMem = limits::constant_bytes;
  all.major = limits::major;
  all.minor = limits::minor;

  const bool moved = is_cuda_13();  // it dropped some fields
  const auto set = [moved]<class Field>(Field& field, int bytes_earlier_in_13, Field value) {
    std::memcpy(reinterpret_cast<char*>(&field) - (moved ? bytes_earlier_in_13 : 0), &value,
                sizeof(value));
  };
  set(all.multiProcessorCount, 4, limits::multiprocessors);
  set(all.maxThreadsPerMultiProcessor, 20, limits::threads_in_a_multiprocessor);
  set(all.sharedMemPerMultiprocessor, 16, std::size_t{limits::shared_bytes_in_a_multiprocessor});
  set(all.regsPerMultiprocessor, 16, limits::registers);
  set(all.maxBlocksPerMultiProcessor, 24, limits::blocks_in_a_multiprocessor);
  return cudaSuccess;
}

// CUDA 12's header renames the call.
extern "C" cudaError_t cudaGetDeviceProperties_v2(cudaDeviceProp* properties, int device) {
  return cudaGetDeviceProperties(properties, device);
}

cudaError_t cudaDeviceGetAttribute(int* value, cudaDeviceAttr attribute, int device) {
  static const std::map<cudaDeviceAttr, int> known = {
      {cudaDevAttrMaxThreadsPerBlock, limits::threads_in_a_block},
      {cudaDevAttrMaxBlockDimX, limits::block_shape[0]},
      {cudaDevAttrMaxBlockDimY, limits::block_shape[1]},
      {cudaDevAttrMaxBlockDimZ, limits::block_shape[2]},
      {cudaDevAttrMaxGridDimX, limits::grid_shape[0]},
      {cudaDevAttrMaxGridDimY, limits::grid_shape[1]},
      {cudaDevAttrMaxGridDimZ, limits::grid_shape[2]},
      {cudaDevAttrMaxSharedMemoryPerBlock, limits::shared_bytes_in_a_block},
      {cudaDevAttrTotalConstantMemory, limits::constant_bytes},
      {cudaDevAttrWarpSize, warp_size},
      {cudaDevAttrMultiProcessorCount, limits::multiprocessors},
      {cudaDevAttrMaxThreadsPerMultiProcessor, limits::threads_in_a_multiprocessor},
      {cudaDevAttrComputeCapabilityMajor, limits::major},
      {cudaDevAttrComputeCapabilityMinor, limits::minor},
      {cudaDevAttrMaxSharedMemoryPerMultiprocessor, limits::shared_bytes_in_a_multiprocessor},
      {cudaDevAttrMaxBlocksPerMultiprocessor, limits::blocks_in_a_multiprocessor},
  };
  if (!known.contains(attribute)) lack("device attribute " + std::to_string(attribute));
  *value = known.at(attribute);
  return cudaSetDevice(device);
}

cudaError_t cudaStreamCreate(cudaStream_t* stream) {
  *stream = new CUstream_st;
  return cudaSuccess;
}

cudaError_t cudaStreamSynchronize(cudaStream_t /*stream*/) {
  return cudaSuccess;
}

cudaError_t cudaStreamDestroy(cudaStream_t stream) {
  if (stream == nullptr) return fail_as_not_created("stream");
  delete stream;
  return cudaSuccess;
}

cudaError_t cudaEventCreate(cudaEvent_t* event) {
  *event = new CUevent_st;
  return cudaSuccess;
}

cudaError_t cudaEventRecord(cudaEvent_t event, cudaStream_t /*stream*/) {
  if (event == nullptr) return fail_as_not_created("event");
  event->recorded = std::chrono::steady_clock::now();
  return cudaSuccess;
}

cudaError_t cudaEventSynchronize(cudaEvent_t event) {
  if (event == nullptr) return fail_as_not_created("event");
  return cudaSuccess;
}

// This is the time that the simulation took, which says nothing about a GPU.
cudaError_t cudaEventElapsedTime(float* milliseconds, cudaEvent_t start, cudaEvent_t end) {
  if (start == nullptr || end == nullptr) return fail_as_not_created("event");
  if (!start->recorded || !end->recorded) {
    return fail(cudaErrorInvalidResourceHandle, Kind::invalid_call,
                "one of these events was never recorded\nCall cudaEventRecord for both.");
  }
  *milliseconds =
      std::chrono::duration<float, std::milli>(*end->recorded - *start->recorded).count();
  return cudaSuccess;
}

cudaError_t cudaEventDestroy(cudaEvent_t event) {
  if (event == nullptr) return fail_as_not_created("event");
  delete event;
  return cudaSuccess;
}
