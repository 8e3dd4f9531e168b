// With the simulator's runtime behind it, this stands in for libcudart and a GPU.
//
// Its clock is made up: a copy takes 1 ms and a kernel 2. CUDA_VISIBLE_DEVICES chooses its defects.
#include <cuda_runtime_api.h>

#include <cstdlib>
#include <string_view>

namespace {

bool copying = false;
int copies = 0;

bool is(std::string_view defect) {
  const char* device = std::getenv("CUDA_VISIBLE_DEVICES");
  return device != nullptr && std::string_view(device).find(defect) != std::string_view::npos;
}

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier,readability-identifier-naming)
extern "C" {

decltype(cudaMemcpy) __real_cudaMemcpy;

cudaError_t __wrap_cudaMemGetInfo(std::size_t* free_bytes, std::size_t* all_bytes) {
  *all_bytes = 8ULL << 30;
  *free_bytes = is("full") ? 1 << 20 : *all_bytes;
  return is("taken") ? cudaErrorDevicesUnavailable : cudaSuccess;
}

cudaError_t __wrap_cudaMemcpy(void* to, const void* from, std::size_t bytes, cudaMemcpyKind kind) {
  const cudaError_t result = __real_cudaMemcpy(to, from, bytes, kind);
  if (is("wrong") && kind == cudaMemcpyDeviceToHost && bytes > 0) *static_cast<char*>(to) ^= 1;
  return result;
}

cudaError_t __wrap_cudaMemcpyAsync(void* to, const void* from, std::size_t bytes,
                                   cudaMemcpyKind kind, cudaStream_t /*stream*/) {
  copying = true;
  return __real_cudaMemcpy(to, from, bytes, kind);
}

cudaError_t __wrap_cudaEventSynchronize(cudaEvent_t /*event*/) {
  if (copying) return cudaSuccess;
  if (is("dying")) return cudaErrorECCUncorrectable;
  return is("faulting") ? cudaErrorIllegalAddress : cudaSuccess;
}

cudaError_t __wrap_cudaEventElapsedTime(float* milliseconds, cudaEvent_t /*start*/,
                                        cudaEvent_t /*end*/) {
  if (copying) {
    *milliseconds = is("shared") && ++copies % 4 == 0 ? 9 : 1;
  } else {
    *milliseconds = is("slow") ? 40 : 2;
  }
  copying = false;
  return cudaSuccess;
}
}
// NOLINTEND(bugprone-reserved-identifier,readability-identifier-naming)
