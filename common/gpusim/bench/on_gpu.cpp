// The bench on a real GPU, whose driver compiles the very PTX that the simulator runs.
#include <cuda.h>

#include "gpusim/tests/bench.hpp"

namespace parlabs::gpusim {
namespace {

void require(CUresult result, const std::string& detail = "") {
  if (result == CUDA_SUCCESS) return;
  const char* name = "no CUDA driver";
  cuGetErrorName(result, &name);
  throw std::runtime_error(name + (" " + detail));
}

void open_first_gpu() {
  CUdevice device = 0;
  CUcontext context = nullptr;
  require(cuInit(0));
  require(cuDeviceGet(&device, 0));
  require(cuDevicePrimaryCtxRetain(&context, device));
  require(cuCtxSetCurrent(context));
}

}  // namespace

struct Bench::Device {
  CUmodule module = nullptr;
  std::vector<CUdeviceptr> arrays;
};

Bench::Bench(const std::string& ptx, std::uint64_t /*work_limit*/)
    : device_(std::make_unique<Device>()) {
  open_first_gpu();
  std::array<char, 1024> log{};
  std::array options = {CU_JIT_ERROR_LOG_BUFFER, CU_JIT_ERROR_LOG_BUFFER_SIZE_BYTES};
  std::array<void*, 2> values = {log.data(), reinterpret_cast<void*>(log.size())};
  const CUresult result = cuModuleLoadDataEx(&device_->module, ptx.c_str(), options.size(),
                                             options.data(), values.data());
  require(result, log.data());
}

Bench::~Bench() {
  for (const CUdeviceptr array : device_->arrays) cuMemFree(array);
  cuModuleUnload(device_->module);
}

std::uint64_t Bench::unwritten(std::size_t bytes) {
  require(cuMemAlloc(&device_->arrays.emplace_back(), bytes));
  return device_->arrays.back();
}

std::uint64_t Bench::zeros(std::size_t bytes) {
  const std::uint64_t address = unwritten(bytes);
  require(cuMemsetD8(address, 0, bytes));
  return address;
}

// NOLINTBEGIN(readability-convert-member-functions-to-static)
void Bench::copy_in(std::uint64_t to, const void* from, std::size_t bytes) {
  require(cuMemcpyHtoD(to, from, bytes));
}

void Bench::copy_out(void* to, std::uint64_t from, std::size_t bytes) {
  require(cuMemcpyDtoH(to, from, bytes));
}
// NOLINTEND(readability-convert-member-functions-to-static)

LaunchReport Bench::launch(const std::string& kernel, Dim3 grid, Dim3 block,
                           std::vector<std::uint64_t> arguments, std::uint64_t shared_bytes) {
  CUfunction function = nullptr;
  require(cuModuleGetFunction(&function, device_->module, kernel.c_str()), kernel);
  std::vector<void*> pointers(arguments.size());
  for (std::size_t i = 0; i < arguments.size(); ++i) pointers[i] = &arguments[i];
  require(cuLaunchKernel(function, grid.x, grid.y, grid.z, block.x, block.y, block.z, shared_bytes,
                         nullptr, pointers.data(), nullptr),
          kernel);
  require(cuCtxSynchronize(), kernel);
  return {LaunchReport::Ending::completed, {}};
}

}  // namespace parlabs::gpusim
