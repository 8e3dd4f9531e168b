// Kernels for races_test.cpp.
#define KERNEL extern "C" __global__ void

// See Action in the test. Each block has a script of its own, with one action a thread and step.
KERNEL follow_a_script(int* sums, const int* script, int* global, long steps) {
  __shared__ __align__(16) int shared[256];
  for (int i = threadIdx.x; i < 256; i += blockDim.x) shared[i] = 0;
  __syncthreads();
  char* bytes = reinterpret_cast<char*>(global != nullptr ? global : shared);
  int sum = 0;
  for (int step = 0; step < steps; ++step) {
    const int* action = script + 2 * ((blockIdx.x * steps + step) * blockDim.x + threadIdx.x);
    const int kind = action[0];
    const int operand = action[1];
    if (kind == 1) __syncthreads();
    if (kind == 2) __syncwarp(operand);
    if (kind == 3) sum += bytes[operand];
    if (kind == 4) sum += *reinterpret_cast<int*>(bytes + operand);
    if (kind == 5) bytes[operand] = step;
    if (kind == 6) *reinterpret_cast<int*>(bytes + operand) = step;
  }
  sums[blockIdx.x * blockDim.x + threadIdx.x] = sum;
}

KERNEL shift_down(int* out, const int* in) {
  out[threadIdx.x] = in[threadIdx.x + 1];
}

KERNEL last_two_blocks_write(int* out) {
  if (blockIdx.x == 0) out[1] = 1;
  if (blockIdx.x + 2 >= gridDim.x) out[0] = blockIdx.x;
}

// Every word is written, and then read by two warps, which takes all its stamps.
template <class T>
__device__ void fill_the_shadow(T* data, T value) {
  T* own = data + blockIdx.x * blockDim.x;
  own[threadIdx.x] = value;
  __syncthreads();
  const T first = own[threadIdx.x ^ 32];
  const T second = own[threadIdx.x ^ 64];
  __syncthreads();
  own[threadIdx.x] = first.x < second.x ? first : second;
}

KERNEL fill_with_bytes(char1* data) {
  fill_the_shadow(data, {1});
}
KERNEL fill_with_words(int1* data) {
  fill_the_shadow(data, {1});
}
KERNEL fill_with_vectors(int4* data) {
  fill_the_shadow(data, {1, 2, 3, 4});
}
