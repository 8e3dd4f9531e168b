// The runtime calls that compilers emit to register device code and to launch kernels.
#include <algorithm>
#include <ctime>
#include <optional>

#include "driver/record.hpp"
#include "gpusim/machine/limits.hpp"
#include "gpusim/runtime/context.hpp"
#include "gpusim/runtime/costs.hpp"

namespace parlabs::gpusim {
namespace {

// What stands between <<< and >>>, until the kernel's stub collects it.
struct Configuration {
  dim3 grid;
  dim3 block;
  std::size_t shared_bytes;
  void* caller;
};

// A stack, because a launch's arguments may come from a function that launches.
std::vector<Configuration>& configurations() {
  static std::vector<Configuration> pending;
  return pending;
}

// The stub has the line of the kernel's definition, and feedback needs that of the launch.
void* pending_caller = nullptr;

void add_entity(void** handle, const void* stand_in, const char* name) {
  context().entities[stand_in] = {reinterpret_cast<Image*>(handle), name};
}

std::optional<Launch> launch_of(const void* stand_in) {
  const auto entity = context().entities.find(stand_in);
  if (entity == context().entities.end()) return std::nullopt;
  const Module& module = module_of(*entity->second.image);
  const Function* kernel = module.kernel(entity->second.name);
  if (kernel == nullptr) return std::nullopt;
  return Launch{module, *kernel, {}, {}};
}

cudaError_t fail_as_no_kernel() {
  return fail(is_cuda_13() ? cudaErrorInvalidResourceHandle : cudaErrorInvalidDeviceFunction,
              Kind::invalid_call, "this is no __global__ function");
}

void record_finding(const Finding& finding, const Stack& launched_at) {
  std::vector<record::Site> sites;
  for (const auto& [note, line] : finding.places) {
    sites.push_back({.note = note, .file = line.file, .line = line.number});
  }
  if (sites.empty()) sites.push_back({.stack = launched_at});
  record::finding(finding.kind, finding.severity, finding.message, sites);
}

}  // namespace
}  // namespace parlabs::gpusim

using namespace parlabs;
using namespace parlabs::gpusim;

extern "C" {

void** __cudaRegisterFatBinary(void* wrapper) {
  struct Wrapper {
    int magic;
    int version;
    const char* image;
  };
  return reinterpret_cast<void**>(new Image{static_cast<Wrapper*>(wrapper)->image});
}

void __cudaRegisterFatBinaryEnd(void** /*handle*/) {}
void __cudaUnregisterFatBinary(void** /*handle*/) {}

char __cudaInitModule(void** /*handle*/) {
  return 1;
}

// Both get further arguments, which say nothing that the PTX does not.
void __cudaRegisterFunction(void** handle, const char* stand_in, char* /*twin*/, const char* name) {
  add_entity(handle, stand_in, name);
}

void __cudaRegisterVar(void** handle, char* stand_in, char* /*twin*/, const char* name) {
  add_entity(handle, stand_in, name);
}

unsigned __cudaPushCallConfiguration(dim3 grid, dim3 block, size_t shared_bytes,
                                     cudaStream_t /*stream*/) {
  configurations().push_back({grid, block, shared_bytes, __builtin_return_address(0)});
  return 0;
}

cudaError_t __cudaPopCallConfiguration(dim3* grid, dim3* block, size_t* shared_bytes,
                                       cudaStream_t* stream) {
  const Configuration last = configurations().back();
  configurations().pop_back();
  *grid = last.grid;
  *block = last.block;
  *shared_bytes = last.shared_bytes;
  *stream = nullptr;
  pending_caller = last.caller;
  return cudaSuccess;
}

// CUDA 12 and clang launch through this one.
cudaError_t cudaLaunchKernel(const void* kernel, dim3 grid, dim3 block, void** arguments,
                             size_t shared_bytes, cudaStream_t /*stream*/) {
  const Stack launched_at = pending_caller != nullptr ? stack_of(pending_caller) : current_stack();
  pending_caller = nullptr;
  std::optional<Launch> launch = launch_of(kernel);
  if (!launch) return fail_as_no_kernel();
  launch->grid = {grid.x, grid.y, grid.z};
  launch->block = {block.x, block.y, block.z};
  launch->dynamic_shared_bytes = shared_bytes;
  for (const auto [offset, size] : launch->kernel.parameters) {
    launch->arguments.resize(offset);
    launch->arguments.append(static_cast<const char*>(*arguments++), size);
  }

  const std::clock_t start = std::clock();
  const LaunchReport report = context().simulator.launch(*launch);
  const double cpu_seconds = static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  for (const Finding& finding : report.findings) record_finding(finding, launched_at);
  if (report.ending == LaunchReport::Ending::stopped) record::abandon();
  if (report.ending == LaunchReport::Ending::refused) {
    return context().last_error =
               is_cuda_13() ? cudaErrorInvalidValue : cudaErrorInvalidConfiguration;
  }
  record_launch_costs(*launch, report.counts, cpu_seconds);
  return cudaSuccess;
}

// CUDA 13 first trades the stand-in for a handle. Here they are the same.
cudaError_t __cudaGetKernel(const void** handle, const void* stand_in) {
  *handle = stand_in;
  return cudaSuccess;
}

cudaError_t __cudaLaunchKernel(const void* handle, dim3 grid, dim3 block, void** arguments,
                               size_t shared_bytes, cudaStream_t stream) {
  return cudaLaunchKernel(handle, grid, block, arguments, shared_bytes, stream);
}

// PTX does not tell the registers and constants, so those are 0.
cudaError_t cudaFuncGetAttributes(cudaFuncAttributes* attributes, const void* kernel) {
  const std::optional<Launch> launch = launch_of(kernel);
  if (!launch) return fail_as_no_kernel();
  const auto declared = static_cast<int>(launch->kernel.most_threads);
  *attributes = {.sharedSizeBytes = launch->module.static_shared_bytes(launch->kernel),
                 .constSizeBytes = 0,
                 .localSizeBytes = launch->kernel.frame_bytes,
                 .maxThreadsPerBlock = declared != 0 ? declared : limits::threads_in_a_block,
                 .numRegs = 0};
  return cudaSuccess;
}

// By threads and shared memory. Registers are allotted only when PTX becomes machine code.
cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessor(int* blocks, const void* kernel,
                                                          int threads, size_t shared_bytes) {
  const std::optional<Launch> launch = launch_of(kernel);
  if (!launch) return fail_as_no_kernel();
  const std::uint64_t warps = std::max(1, (threads + warp_size - 1) / warp_size);
  const std::uint64_t bytes = shared_bytes + launch->module.static_shared_bytes(launch->kernel);
  *blocks = static_cast<int>(std::min<std::uint64_t>(
      {limits::blocks_in_a_multiprocessor, limits::threads_in_a_multiprocessor / warp_size / warps,
       limits::shared_bytes_in_a_multiprocessor / std::max<std::uint64_t>(bytes, 1)}));
  return cudaSuccess;
}

cudaError_t cudaOccupancyMaxActiveBlocksPerMultiprocessorWithFlags(int* blocks, const void* kernel,
                                                                   int threads, size_t shared_bytes,
                                                                   unsigned /*flags*/) {
  return cudaOccupancyMaxActiveBlocksPerMultiprocessor(blocks, kernel, threads, shared_bytes);
}
}
