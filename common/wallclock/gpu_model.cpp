// The driver's model for a real GPU: arguments in its memory, and a copy to compare times with.
//
// Each call records "kernel_seconds", whose scope is the GPU's name. One with arrays in device
// memory also records "copy_seconds" several times, for a copy that moves as many bytes.
#include <algorithm>
#include <memory>

#include "driver/model.hpp"
#include "driver/record.hpp"
#include "gpusim/driver.hpp"
#include "wallclock/gpu.hpp"

namespace parlabs {
namespace {

using wallclock::give_up;
using wallclock::require;

constexpr int copies = 9;
// With less, a student's own cudaMalloc could fail, and their kernel would get the blame.
constexpr std::size_t least_free_bytes = 1ULL << 30;

constinit cudaDeviceProp gpu{};
constinit cudaError_t opening = cudaSuccess;
constinit std::size_t free_bytes = 0;
constinit std::size_t argument_bytes = 0;

cudaError_t open_gpu() {
  std::size_t all_bytes = 0;
  const cudaError_t error = cudaMemGetInfo(&free_bytes, &all_bytes);
  return error != cudaSuccess ? error : cudaGetDeviceProperties(&gpu, 0);
}

// Said inside a call, since the judge takes an end before the first for a broken program.
void require_a_usable_gpu() {
  if (opening != cudaSuccess) give_up(cudaGetErrorString(opening));
  if (gpu.major * 10 + gpu.minor < 75) give_up("its compute capability is below 7.5");
  if (free_bytes < least_free_bytes) give_up("less than 1 GB of its memory is free");
}

using Allocation = std::unique_ptr<void, decltype(&cudaFree)>;

Allocation allocate(std::size_t bytes) {
  require_a_usable_gpu();
  void* pointer = nullptr;
  require(cudaMalloc(&pointer, std::max<std::size_t>(bytes, 1)));  // never null, as simulated
  return {pointer, cudaFree};
}

// Leaves the cache as cold for the student's kernels as for each copy.
void time_copies() {
  const std::size_t half = (argument_bytes + 1) / 2;  // each byte is both read and written
  const Allocation from = allocate(half);
  const Allocation to = allocate(half);
  const Allocation sweep = allocate(gpu.l2CacheSize);
  const auto empty_the_cache = [&] {
    require(cudaMemset(sweep.get(), 0, gpu.l2CacheSize));
    require(cudaDeviceSynchronize());
  };
  require(cudaMemset(from.get(), 1, half));
  for (int copy = 0; copy <= copies; ++copy) {
    empty_the_cache();
    wallclock::EventStopwatch stopwatch(nullptr);
    require(cudaMemcpyAsync(to.get(), from.get(), half, cudaMemcpyDeviceToDevice, nullptr));
    const double seconds = stopwatch.stop();
    if (copy > 0) record::measure("copy_seconds", seconds);  // the first only warms up
  }
  empty_the_cache();
}

}  // namespace

namespace gpusim {

DeviceArray::DeviceArray(const Value& value)
    : region_(static_cast<Region*>(allocate(value.bytes.size()).release())),
      element_size_(value.element_size),
      bytes_(value.bytes.size()) {
  argument_bytes += bytes_;
  require(cudaMemcpy(region_, value.bytes.data(), bytes_, cudaMemcpyHostToDevice));
}

DeviceArray::~DeviceArray() {
  if (region_ == nullptr) return;
  argument_bytes -= bytes_;
  cudaFree(region_);
}

void* DeviceArray::pointer() const {
  return region_;
}

Value DeviceArray::contents() const {
  Value value;
  value.element_size = element_size_;
  value.bytes.resize(bytes_);
  require(cudaMemcpy(value.bytes.data(), region_, bytes_, cudaMemcpyDeviceToHost));
  return value;
}

}  // namespace gpusim

void model::start(int& /*argc*/, char**& /*argv*/) {
  opening = open_gpu();
}

int model::join(int /*workers*/) {
  return 0;
}

void model::begin_region() {
  require_a_usable_gpu();
  if (argument_bytes > 0) time_copies();
  cudaGetLastError();
  wallclock::take_kernel_seconds();
}

void model::end_region() {
  require(cudaDeviceSynchronize());
  record::measure("kernel_seconds", wallclock::take_kernel_seconds(), gpu.name);
}

void model::leave() {}
void model::stop() {}

}  // namespace parlabs
