// Makes the runtime calls of a first course, rightly, and asserts what each gives.
#include <assert.h>
#include <cuda_profiler_api.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define OK(call) assert((call) == cudaSuccess)

__device__ int table[4] = {1, 2, 3, 4};

__global__ void number_cells(cudaPitchedPtr box, cudaExtent extent) {
  char* row = static_cast<char*>(box.ptr) + (blockIdx.y * extent.height + blockIdx.x) * box.pitch;
  reinterpret_cast<int*>(row)[threadIdx.x] += 100 * blockIdx.y + 10 * blockIdx.x + threadIdx.x;
}

__global__ void increment(int* value) {
  atomicAdd(value, 1);
}

__global__ void use_last_word(int* value, int words) {
  extern __shared__ int dynamic[];
  dynamic[words - 1] = 7;
  __syncthreads();
  *value = dynamic[words - 1 - threadIdx.x];
}

void copy_rows() {
  int host[3][5] = {{0}, {0, 1, 2, 3, 4}, {5, 6, 7, 8, 9}};
  int* rows = nullptr;
  size_t pitch = 0;
  OK(cudaMallocPitch(&rows, &pitch, sizeof(host[0]), 3));
  assert(pitch == 512);
  OK(cudaMemcpy2D(rows, pitch, host, sizeof(host[0]), sizeof(host[0]), 3, cudaMemcpyHostToDevice));
  OK(cudaMemset2D(rows + 1, pitch, 0xFF, sizeof(int), 2));
  int back[3][2] = {};
  OK(cudaMemcpy2D(back, sizeof(back[0]), rows + 1, pitch, sizeof(back[0]), 3, cudaMemcpyDefault));
  assert(back[1][0] == -1 && back[1][1] == 2 && back[2][0] == 6 && back[2][1] == 7);
  OK(cudaFree(rows));
}

void copy_a_box() {
  const cudaExtent extent = make_cudaExtent(4 * sizeof(int), 3, 2);
  cudaMemcpy3DParms copy = {};
  OK(cudaMalloc3D(&copy.srcPtr, extent));
  OK(cudaMemset3D(copy.srcPtr, 0, extent));
  number_cells<<<dim3(3, 2), 4>>>(copy.srcPtr, extent);
  int corner[2][2][3] = {};
  copy.srcPos = make_cudaPos(sizeof(int), 1, 0);
  copy.dstPtr = make_cudaPitchedPtr(corner, sizeof(corner[0][0]), 3, 2);
  copy.extent = make_cudaExtent(sizeof(corner[0][0]), 2, 2);
  copy.kind = cudaMemcpyDeviceToHost;
  OK(cudaMemcpy3D(&copy));
  assert(corner[0][0][0] == 11 && corner[0][1][2] == 23 && corner[1][1][1] == 122);
  OK(cudaFree(copy.srcPtr.ptr));
}

void copy_variables() {
  size_t size = 0;
  int values[2] = {8, 9};
  OK(cudaGetSymbolSize(&size, table));
  OK(cudaMemcpyToSymbolAsync(table, values, sizeof(int), 3 * sizeof(int), cudaMemcpyHostToDevice));
  OK(cudaMemcpyFromSymbolAsync(values, table, sizeof(values), 2 * sizeof(int),
                               cudaMemcpyDeviceToHost));
  assert(size == 16 && values[0] == 3 && values[1] == 8);
}

cudaMemoryType type_of(const void* pointer) {
  cudaPointerAttributes attributes;
  OK(cudaPointerGetAttributes(&attributes, pointer));
  return attributes.type;
}

void describe_memory() {
  size_t before = 0;
  size_t after = 0;
  size_t total = 0;
  int* device = nullptr;
  int* managed = nullptr;
  int* pinned = nullptr;
  int* mapped = nullptr;
  int plain[4] = {};
  OK(cudaMemGetInfo(&before, &total));
  OK(cudaMalloc(&device, 1000));
  OK(cudaMemGetInfo(&after, &total));
  assert(before - after == 1000 && before == total);
  OK(cudaMallocManaged(&managed, 16));
  OK(cudaHostAlloc(&pinned, 16, cudaHostAllocMapped));
  OK(cudaHostGetDevicePointer(&mapped, pinned, 0));
  assert(type_of(device + 9) == cudaMemoryTypeDevice && type_of(managed) == cudaMemoryTypeManaged);
  assert(type_of(mapped) == cudaMemoryTypeHost && type_of(plain) == cudaMemoryTypeUnregistered);
  OK(cudaHostRegister(plain, sizeof(plain), cudaHostRegisterDefault));
  assert(type_of(plain + 3) == cudaMemoryTypeHost);
  OK(cudaHostUnregister(plain));
  OK(cudaDeviceReset());
  OK(cudaMemGetInfo(&after, &total));
  assert(after == total);
}

void use_streams_and_events() {
  cudaStream_t first = nullptr;
  cudaStream_t second = nullptr;
  cudaEvent_t done = nullptr;
  int least = 0;
  int greatest = 0;
  int priority = 0;
  OK(cudaDeviceGetStreamPriorityRange(&least, &greatest));
  OK(cudaStreamCreateWithFlags(&first, cudaStreamNonBlocking));
  OK(cudaStreamCreateWithPriority(&second, cudaStreamDefault, greatest - 5));
  OK(cudaStreamGetPriority(second, &priority));
  assert(priority == greatest);
  OK(cudaEventCreateWithFlags(&done, cudaEventDisableTiming));
  int* device = nullptr;
  int* pinned = nullptr;
  OK(cudaMallocHost(&pinned, sizeof(int)));
  OK(cudaMallocAsync(&device, sizeof(int), first));
  OK(cudaMemsetAsync(device, 0, sizeof(int), first));
  increment<<<1, 20, 0, first>>>(device);
  OK(cudaEventRecord(done, first));
  OK(cudaStreamWaitEvent(second, done, 0));
  OK(cudaMemcpyAsync(pinned, device, sizeof(int), cudaMemcpyDeviceToHost, second));
  OK(cudaLaunchHostFunc(
      second, [](void* value) { *static_cast<int*>(value) *= 2; }, pinned));
  while (cudaStreamQuery(second) == cudaErrorNotReady) continue;
  assert(*pinned == 40);
  OK(cudaEventDestroy(done));
  OK(cudaStreamDestroy(first));
  OK(cudaStreamSynchronize(cudaStreamPerThread));
}

void launch_from_host_threads() {
  int* count = nullptr;
  OK(cudaMallocManaged(&count, sizeof(int)));
  *count = 0;
  const auto launch_many = [](void* value) -> void* {
    for (int i = 0; i < 50; ++i) increment<<<1, 1>>>(static_cast<int*>(value));
    return nullptr;
  };
  pthread_t threads[4];
  for (pthread_t& thread : threads) pthread_create(&thread, nullptr, launch_many, count);
  for (const pthread_t thread : threads) pthread_join(thread, nullptr);
  OK(cudaDeviceSynchronize());
  assert(*count == 200);
}

void raise_shared_memory() {
  int* value = nullptr;
  int blocks = -1;
  constexpr int bytes = 60 << 10;
  OK(cudaMallocManaged(&value, sizeof(int)));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, use_last_word, 32, bytes));
  assert(blocks == 0);
  OK(cudaFuncSetAttribute(use_last_word, cudaFuncAttributeMaxDynamicSharedMemorySize, bytes));
  OK(cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, use_last_word, 32, bytes));
  use_last_word<<<1, 1, bytes>>>(value, bytes / 4);
  OK(cudaDeviceSynchronize());
  assert(blocks == 1 && *value == 7);
}

// Under nvcc the struct is the toolkit's, so this holds the table of offsets to it.
void describe_the_device() {
  cudaDeviceProp device;
  OK(cudaGetDeviceProperties(&device, 0));
  const struct {
    cudaDeviceAttr attribute;
    size_t field;
  } pairs[] = {
#define PAIR(attribute, field) {cudaDevAttr##attribute, static_cast<size_t>(device.field)}
      PAIR(MaxSharedMemoryPerBlock, sharedMemPerBlock),
      PAIR(MaxRegistersPerBlock, regsPerBlock),
      PAIR(WarpSize, warpSize),
      PAIR(MaxBlockDimZ, maxThreadsDim[2]),
      PAIR(MaxGridDimZ, maxGridSize[2]),
      PAIR(TextureAlignment, textureAlignment),
      PAIR(MultiProcessorCount, multiProcessorCount),
      PAIR(CanMapHostMemory, canMapHostMemory),
      PAIR(ConcurrentKernels, concurrentKernels),
      PAIR(AsyncEngineCount, asyncEngineCount),
      PAIR(UnifiedAddressing, unifiedAddressing),
      PAIR(GlobalMemoryBusWidth, memoryBusWidth),
      PAIR(L2CacheSize, l2CacheSize),
      PAIR(MaxThreadsPerMultiProcessor, maxThreadsPerMultiProcessor),
      PAIR(LocalL1CacheSupported, localL1CacheSupported),
      PAIR(MaxSharedMemoryPerMultiprocessor, sharedMemPerMultiprocessor),
      PAIR(ManagedMemory, managedMemory),
      PAIR(ConcurrentManagedAccess, concurrentManagedAccess),
      PAIR(MaxSharedMemoryPerBlockOptin, sharedMemPerBlockOptin),
      PAIR(MaxBlocksPerMultiprocessor, maxBlocksPerMultiProcessor)};
  for (const auto& [attribute, field] : pairs) {
    int value = 0;
    OK(cudaDeviceGetAttribute(&value, attribute, 0));
    assert(value > 0 && field == static_cast<size_t>(value));
  }
  assert(device.integrated == 0 && device.cooperativeLaunch == 0 && device.ECCEnabled == 0);
  size_t heap = 0;
  OK(cudaDeviceSetLimit(cudaLimitMallocHeapSize, 1 << 24));
  OK(cudaDeviceGetLimit(&heap, cudaLimitMallocHeapSize));
  assert(heap == 1 << 24);
}

int main() {
  OK(cudaProfilerStart());
  copy_rows();
  copy_a_box();
  copy_variables();
  describe_memory();
  use_streams_and_events();
  launch_from_host_threads();
  raise_shared_memory();
  describe_the_device();
  puts("all served");
}
