// Ways in which one warp can access memory. tests/workloads.cpp launches them.
#define KERNEL(name) \
  extern "C" __global__ void name(float* out, const float* in, long n, const int* elements)
#define TID static_cast<int>(threadIdx.x)

// Each lane loads and stores its element, in global and in shared memory. Besides that, the warp
// loads 4 sectors of indices. Only the bytes that a lane has stored are loaded again.
template <class T>
__device__ void access(float* out, const float* in, const int* elements) {
  __shared__ T tile[1024];
  const int element = elements[TID];
  if (element >= 0) tile[element] = reinterpret_cast<const T*>(in)[element];
  __syncthreads();
  if (element >= 0) reinterpret_cast<T*>(out)[element] = tile[element];
}

// clang-format off
KERNEL(bytes_1) { access<unsigned char>(out, in, elements); }
KERNEL(bytes_2) { access<unsigned short>(out, in, elements); }
KERNEL(bytes_4) { access<unsigned>(out, in, elements); }
KERNEL(bytes_8) { access<unsigned long long>(out, in, elements); }
KERNEL(bytes_16) { access<uint4>(out, in, elements); }
// clang-format on

KERNEL(atomics) {
  __shared__ int tile[1024];
  const int element = elements[TID];
  if (element >= 0) tile[element] = 0;
  __syncthreads();
  if (element >= 0) atomicAdd(&tile[element], TID);
  __syncthreads();
  if (element >= 0) atomicAdd(reinterpret_cast<int*>(out) + element, tile[element]);
}

// Accesses to neighbouring words, which ptxas may or may not merge. n is 4.

template <class T>
__device__ void fill(T* s, int count, const float* in) {
#pragma unroll 1
  for (int k = TID; k < count; k += 32) s[k] = static_cast<T>(in[k]);
  __syncthreads();
}

#define READS(name, T, sum) \
  KERNEL(name) {            \
    __shared__ T s[320];    \
    fill(s, 320, in);       \
    const int i = TID;      \
    out[i] = sum;           \
  }

__device__ float sum_of(const float* s, long count) {
  float sum = 0;
#pragma unroll 1
  for (int k = 0; k < count; ++k) sum += s[k];
  return sum;
}

__device__ float sum_of_pairs(const float* s, long count) {
  float sum = 0;
#pragma unroll 1
  for (int k = 0; k < count; k += 2) sum += s[k] + s[k + 1];
  return sum;
}

// clang-format off
READS(two_neighbours, float, s[2 * i] + s[2 * i + 1])
READS(three_neighbours, float, s[4 * i] + s[4 * i + 1] + s[4 * i + 2])
READS(last_three_neighbours, float, s[4 * i + 1] + s[4 * i + 2] + s[4 * i + 3])
READS(all_but_the_second, float, s[4 * i] + s[4 * i + 2] + s[4 * i + 3])
READS(all_but_the_third, float, s[4 * i] + s[4 * i + 1] + s[4 * i + 3])
READS(swizzled_neighbours, float, s[4 * (i ^ i >> 3)] + s[4 * (i ^ i >> 3) + 1] + s[4 * (i ^ i >> 3) + 2] + s[4 * (i ^ i >> 3) + 3])
READS(masked_neighbours, float, s[5 * i & ~1] + s[(5 * i & ~1) + 1])
READS(neighbours_by_or, float, s[2 * i] + s[2 * i | 1])
READS(neighbours_at_stride_6, float, s[6 * i] + s[6 * i + 1] + s[6 * i + 2] + s[6 * i + 3])
READS(neighbours_at_a_multiple, float, s[2 * n * i] + s[2 * n * i + 1])
READS(pairs_in_a_loop, float, sum_of_pairs(s + 2 * i, n))
READS(first_and_third, float, s[4 * i] + s[4 * i + 2])
READS(first_and_last, float, s[4 * i] + s[4 * i + 3])
READS(middle_neighbours, float, s[4 * i + 1] + s[4 * i + 2])
READS(eight_neighbours, float, s[8 * i] + s[8 * i + 1] + s[8 * i + 2] + s[8 * i + 3] + s[8 * i + 4] + s[8 * i + 5] + s[8 * i + 6] + s[8 * i + 7])
READS(straddling_neighbours, float, s[4 * i + 2] + s[4 * i + 3] + s[4 * i + 4] + s[4 * i + 5])
READS(sliding_window, float, s[i] + s[i + 1] + s[i + 2] + s[i + 3])
READS(triples, float, s[3 * i] + s[3 * i + 1] + s[3 * i + 2])
READS(neighbours_at_unknown_stride, float, s[n * i] + s[n * i + 1] + s[n * i + 2] + s[n * i + 3])
READS(neighbours_in_a_loop, float, sum_of(s + 4 * i, n))
READS(neighbours_in_padded_rows, float, s[i / 16 * 17] + s[i / 16 * 17 + 1] + s[i / 16 * 17 + 2] + s[i / 16 * 17 + 3])
READS(neighbours_for_all_lanes, float, s[0] + s[1] + s[2] + s[3] + s[4] + s[5] + s[6])
READS(neighbouring_doubles, double, s[2 * i] + s[2 * i + 1])
READS(neighbouring_shorts, short, s[4 * i] + s[4 * i + 1] + s[4 * i + 2] + s[4 * i + 3])
READS(neighbouring_chars, unsigned char, s[4 * i] + s[4 * i + 1] + s[4 * i + 2] + s[4 * i + 3])
READS(volatile_neighbours, volatile float, s[2 * i] + s[2 * i + 1])
// clang-format on

KERNEL(neighbours_in_dynamic_memory) {
  extern __shared__ float dynamic[];
  fill(dynamic, 128, in);
  out[TID] = dynamic[4 * TID] + dynamic[4 * TID + 1] + dynamic[4 * TID + 2] + dynamic[4 * TID + 3];
}

KERNEL(neighbours_behind_an_odd_array) {
  __shared__ float odd[33];
  __shared__ float s[128];
  fill(odd, 33, in);
  fill(s, 128, in);
  out[TID] = odd[TID + 1] + s[4 * TID] + s[4 * TID + 1] + s[4 * TID + 2] + s[4 * TID + 3];
}

template <int count, int stride, bool updates = false>
__device__ void store_neighbours(float* out, const float* in) {
  __shared__ float s[128];
  fill(s, 128, in);
  for (int k = 0; k < count; ++k)
    s[stride * TID + k] = (updates ? s[stride * TID + k] : 0) + TID + k;
  __syncthreads();
  out[TID] = s[TID];
}

// clang-format off
KERNEL(stores_two_neighbours) { store_neighbours<2, 2>(out, in); }
KERNEL(stores_three_neighbours) { store_neighbours<3, 4>(out, in); }
KERNEL(stores_four_neighbours) { store_neighbours<4, 4>(out, in); }
KERNEL(updates_four_neighbours) { store_neighbours<4, 4, true>(out, in); }
// clang-format on

KERNEL(global_neighbours) {
  out[TID] = in[4 * TID] + in[4 * TID + 1] + in[4 * TID + 2] + in[4 * TID + 3];
}

KERNEL(global_structs) {
  reinterpret_cast<float3*>(out)[TID] = reinterpret_cast<const float3*>(in)[TID];
}
