// Runtime calls, most of them wrong, each with the code that CUDA returns. The simulator's tests
// and bench/error_codes.cu both make them.
#include <stdio.h>
#include <string.h>

__device__ int variable[2];
__global__ void store(int* to) {
  *to = 1;
}
__global__ void __launch_bounds__(64) small_blocks() {}
void no_kernel() {}

struct Things {
  int host[4] = {};
  int other[4] = {};
  int* device = nullptr;  // 4 ints, as are the next two
  int* second = nullptr;
  int* pinned = nullptr;
  int* spare = nullptr;
  cudaEvent_t recorded = nullptr;
  cudaEvent_t fresh = nullptr;
  cudaDeviceProp properties{};
  float time = 0;
};

struct Call {
  int on_gpu;
  const char* text;
  cudaError_t (*make)(Things& t);
};

#define RETURNS(code, ...)                                      \
  {                                                             \
    code, #__VA_ARGS__, [](Things& t) { return (__VA_ARGS__); } \
  }

// Measured with CUDA 13. The older codes are those of the documentation.
#if CUDART_VERSION >= 13000
constexpr int bad_shape = 1;
constexpr int bad_kernel = 400;
#else
constexpr int bad_shape = 9;
constexpr int bad_kernel = 98;
#endif

// Whether the error has this name and text.
cudaError_t worded(int code, const char* name, const char* text) {
  const auto error = static_cast<cudaError_t>(code);
  if (strcmp(cudaGetErrorName(error), name) == 0 && strcmp(cudaGetErrorString(error), text) == 0) {
    return cudaSuccess;
  }
  printf("%s: %s\n", cudaGetErrorName(error), cudaGetErrorString(error));
  return cudaErrorInvalidValue;
}

// clang-format off
const Call calls[] = {
    RETURNS(0, cudaMalloc(&t.spare, 0)),
    RETURNS(2, cudaMalloc(&t.spare, 1ULL << 50)),
    RETURNS(1, cudaMalloc(static_cast<void**>(nullptr), 4)),
    RETURNS(0, cudaFree(nullptr)),
    RETURNS(1, cudaFree(t.host)),
    RETURNS(1, cudaFree(t.device + 1)),
    RETURNS(1, cudaFree(t.device), cudaFree(t.device)),
    RETURNS(1, cudaFree(t.pinned)),
    RETURNS(1, cudaFreeHost(t.device)),
    RETURNS(1, cudaFreeHost(t.host)),
    RETURNS(0, cudaFreeHost(nullptr)),

    RETURNS(0, cudaMemcpy(nullptr, nullptr, 0, cudaMemcpyHostToDevice)),
    RETURNS(1, cudaMemcpy(nullptr, t.host, 4, cudaMemcpyHostToDevice)),
    RETURNS(1, cudaMemcpy(t.device, nullptr, 4, cudaMemcpyHostToDevice)),
    RETURNS(1, cudaMemcpy(t.device + 1, t.host, 16, cudaMemcpyHostToDevice)),
    RETURNS(1, cudaMemcpy(t.host, t.device + 1, 16, cudaMemcpyDeviceToHost)),
    RETURNS(1, cudaFree(t.device), cudaMemcpy(t.device, t.host, 4, cudaMemcpyHostToDevice)),
    RETURNS(1, cudaMemcpy(t.device, t.host, 4, cudaMemcpyDeviceToHost)),
    RETURNS(1, cudaMemcpy(t.host, t.device, 4, cudaMemcpyHostToDevice)),
    RETURNS(1, cudaMemcpy(t.device, t.host, 4, cudaMemcpyDeviceToDevice)),
    RETURNS(1, cudaMemcpy(t.host, t.device, 4, cudaMemcpyDeviceToDevice)),
    RETURNS(1, cudaMemcpy(t.host, t.other, 4, cudaMemcpyHostToDevice)),
    RETURNS(1, cudaMemcpy(t.host, t.other, 4, cudaMemcpyDeviceToHost)),
    RETURNS(0, cudaMemcpy(t.pinned, t.device, 4, cudaMemcpyDeviceToDevice)),
    RETURNS(0, cudaMemcpy(t.pinned, t.host, 4, cudaMemcpyHostToDevice)),
    RETURNS(0, cudaMemcpy(t.host, t.other, 4, cudaMemcpyDefault)),
    RETURNS(21, cudaMemcpy(t.device, t.host, 4, static_cast<cudaMemcpyKind>(7))),
    RETURNS(1, cudaMemset(t.host, 0, 4)),
    RETURNS(1, cudaMemset(nullptr, 0, 4)),
    RETURNS(0, cudaMemset(nullptr, 0, 0)),
    RETURNS(1, cudaMemset(t.device + 1, 0, 16)),
    RETURNS(0, cudaMemset(t.pinned, 0, 16)),

    RETURNS(13, cudaMemcpyToSymbol("variable", t.host, 4)),
    RETURNS(13, cudaMemcpyToSymbol(t.device, t.host, 4)),
    RETURNS(1, cudaMemcpyToSymbol(variable, t.host, 12)),
    RETURNS(1, cudaMemcpyFromSymbol(t.host, variable, 8, 4)),
    RETURNS(21, cudaMemcpyToSymbol(variable, t.host, 4, 0, cudaMemcpyDeviceToHost)),
    RETURNS(21, cudaMemcpyFromSymbol(t.host, variable, 4, 0, cudaMemcpyHostToDevice)),
    RETURNS(1, cudaMemcpy(variable, t.host, 4, cudaMemcpyHostToDevice)),

    RETURNS(bad_shape, store<<<0, 1>>>(t.device), cudaGetLastError()),
    RETURNS(bad_shape, store<<<1, 0>>>(t.device), cudaGetLastError()),
    RETURNS(bad_shape, store<<<1, 1025>>>(t.device), cudaGetLastError()),
    RETURNS(bad_shape, store<<<1, dim3(1, 1, 65)>>>(t.device), cudaGetLastError()),
    RETURNS(bad_shape, store<<<dim3(1, 65536), 1>>>(t.device), cudaGetLastError()),
    RETURNS(bad_shape, store<<<1, 1, 49153>>>(t.device), cudaGetLastError()),
    RETURNS(bad_shape, small_blocks<<<1, 65>>>(), cudaGetLastError()),
    RETURNS(bad_kernel, cudaLaunchKernel(reinterpret_cast<const void*>(no_kernel), 1, 1, nullptr, 0, nullptr)),
    RETURNS(0, store<<<0, 1>>>(t.device), cudaDeviceSynchronize()),

    // The last error outlasts calls that succeed, until it is fetched.
    RETURNS(101, cudaSetDevice(99), cudaMemset(t.device, 0, 4), cudaGetLastError()),
    RETURNS(101, cudaSetDevice(99), store<<<1, 1>>>(t.device), cudaGetLastError()),
    RETURNS(101, cudaSetDevice(99), cudaPeekAtLastError(), cudaGetLastError()),
    RETURNS(0, cudaSetDevice(99), cudaGetLastError(), cudaGetLastError()),
    RETURNS(1, cudaSetDevice(99), cudaFree(t.host), cudaGetLastError()),

    RETURNS(101, cudaSetDevice(-1)),
    RETURNS(101, cudaGetDeviceProperties(&t.properties, 99)),
    RETURNS(101, cudaDeviceGetAttribute(t.host, cudaDevAttrWarpSize, 99)),
    RETURNS(400, cudaEventElapsedTime(&t.time, t.recorded, t.fresh)),
    RETURNS(400, cudaEventElapsedTime(&t.time, t.recorded, nullptr)),
    RETURNS(400, cudaEventRecord(nullptr)),
    RETURNS(0, cudaEventSynchronize(t.fresh)),
    RETURNS(400, cudaEventSynchronize(nullptr)),
    RETURNS(400, cudaEventDestroy(nullptr)),
    RETURNS(400, cudaStreamDestroy(nullptr)),

    // CUDA calls these undefined, and makes the copy that the pointers imply.
    RETURNS(0, cudaMemcpy(t.device, t.second, 4, cudaMemcpyHostToDevice)),
    RETURNS(0, cudaMemcpy(t.device, t.second, 4, cudaMemcpyDeviceToHost)),
    RETURNS(0, cudaMemcpy(t.device, t.host, 4, cudaMemcpyHostToHost)),
    RETURNS(0, cudaMemcpy(t.host, t.device, 4, cudaMemcpyHostToHost)),

    // A fault in a kernel spoils every later call.
    RETURNS(700, store<<<1, 1>>>(nullptr), cudaDeviceSynchronize()),
    RETURNS(716, store<<<1, 1>>>(reinterpret_cast<int*>(reinterpret_cast<char*>(t.device) + 1)), cudaDeviceSynchronize()),
    RETURNS(700, store<<<1, 1>>>(nullptr), cudaDeviceSynchronize(), cudaGetLastError(), cudaMalloc(&t.spare, 4)),
    RETURNS(0, store<<<1, 1>>>(nullptr), cudaDeviceSynchronize(), cudaGetLastError(), cudaGetLastError()),
    RETURNS(0, store<<<1, 1>>>(t.device + 4), cudaDeviceSynchronize()),

    RETURNS(0, worded(0, "cudaSuccess", "no error")),
    RETURNS(0, worded(1, "cudaErrorInvalidValue", "invalid argument")),
    RETURNS(0, worded(2, "cudaErrorMemoryAllocation", "out of memory")),
    RETURNS(0, worded(9, "cudaErrorInvalidConfiguration", "invalid configuration argument")),
    RETURNS(0, worded(13, "cudaErrorInvalidSymbol", "invalid device symbol")),
    RETURNS(0, worded(21, "cudaErrorInvalidMemcpyDirection", "invalid copy direction for memcpy")),
    RETURNS(0, worded(98, "cudaErrorInvalidDeviceFunction", "invalid device function")),
    RETURNS(0, worded(101, "cudaErrorInvalidDevice", "invalid device ordinal")),
    RETURNS(0, worded(400, "cudaErrorInvalidResourceHandle", "invalid resource handle")),
};
// clang-format on

// Prints the call if it returns another code.
bool returns(const Call& call, int expected) {
  Things things;
  cudaMalloc(&things.device, 16);
  cudaMalloc(&things.second, 16);
  cudaMallocHost(&things.pinned, 16);
  cudaEventCreate(&things.recorded);
  cudaEventCreate(&things.fresh);
  cudaEventRecord(things.recorded);
  cudaDeviceSynchronize();
  cudaGetLastError();
  const int code = call.make(things);
  if (code != expected) printf("%d, not %d: %s\n", code, expected, call.text);
  return code == expected;
}
