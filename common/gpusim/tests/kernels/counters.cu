// Kernels whose costs are known from Nsight Compute, or can be counted by hand.
#include <stdio.h>

#define KERNEL extern "C" __global__ void

KERNEL nothing() {}

KERNEL copy_from_offset(float* out, const float* in, long offset) {
  out[threadIdx.x] = in[threadIdx.x + offset];
}

KERNEL transpose_naive(float* out, const float* in, long n) {
  const int column = blockIdx.x * blockDim.x + threadIdx.x;
  const int row = blockIdx.y * blockDim.y + threadIdx.y;
  out[column * n + row] = in[row * n + column];
}

KERNEL transpose_tiled(float* out, const float* in, long n) {
  __shared__ float tile[16][32];
  const int left = blockIdx.x * 32;
  const int top = blockIdx.y * 16;
  tile[threadIdx.y][threadIdx.x] = in[(top + threadIdx.y) * n + left + threadIdx.x];
  __syncthreads();
  const int rank = threadIdx.y * 32 + threadIdx.x;
  out[(left + rank / 16) * n + top + rank % 16] = tile[rank % 16][rank / 16];
}

template <bool stores_rows, bool loads_rows, int width>
__device__ void through_a_tile(int* out) {
  __shared__ int tile[32][width];
  const int x = threadIdx.x;
  const int y = threadIdx.y;
  (stores_rows ? tile[y][x] : tile[x][y]) = x;
  __syncthreads();
  out[y * 32 + x] = loads_rows ? tile[y][x] : tile[x][y];
}

KERNEL row_row(int* out) {
  through_a_tile<true, true, 32>(out);
}
KERNEL column_column(int* out) {
  through_a_tile<false, false, 32>(out);
}
KERNEL row_column(int* out) {
  through_a_tile<true, false, 32>(out);
}
KERNEL row_column_padded(int* out) {
  through_a_tile<true, false, 33>(out);
}

// One warp fills 128 words, and then reads them in some way.
template <class Read>
__device__ void read_back(int* out, Read read) {
  __shared__ __align__(16) int words[128];
  for (int i = threadIdx.x; i < 128; i += 32) words[i] = i;
  __syncthreads();
  out[threadIdx.x] = read(words, static_cast<int>(threadIdx.x));
}

KERNEL broadcast(int* out) {
  read_back(out, [](const int* words, int i) { return words[i / 16]; });
}
KERNEL every_fourth(int* out) {
  read_back(out, [](const int* words, int i) { return words[4 * i]; });
}
KERNEL four_neighbours(int* out) {
  read_back(out, [](const int* words, int i) {
    return words[4 * i] + words[4 * i + 1] + words[4 * i + 2] + words[4 * i + 3];
  });
}
KERNEL pairs(int* out) {
  read_back(out, [](const int* words, int i) {
    return reinterpret_cast<const long long*>(words)[i] % 1000;
  });
}
KERNEL pairs_shared_by_two_lanes(int* out) {
  read_back(out, [](const int* words, int i) {
    return reinterpret_cast<const long long*>(words)[i / 2] % 1000;
  });
}

KERNEL meets_after_a_branch(int* out, const int* in) {
  int value = 0;
  for (int i = 0; i < threadIdx.x % 4; ++i) value += atomicAdd(out + 32, 1);
  if (threadIdx.x < 8) {
    value += in[threadIdx.x];  // 8 lanes
  }
  out[threadIdx.x] = value;  // 32 lanes
}

KERNEL prints_one_and_stores_one(float* out, const float* in) {
  const float kept = in[threadIdx.x];
  if (threadIdx.x == 0) printf("%g %g\n", kept, in[32] + 1);
  out[threadIdx.x] = kept;
}

// Each block leaves the course of the others at a point of its own, in the middle of the loop.
KERNEL blocks_that_differ(int* out, const int* in, long first_block) {
  __shared__ int ring[64];
  const int block = blockIdx.x + first_block;
  int value = block;
  int weight = 1;
  for (unsigned round = 1; round < blockDim.x / 8; ++round) {
    ring[(threadIdx.x + round) % 64] = value;
    __syncthreads();
    if (threadIdx.x % (round + 1) == 0) weight = 3 * weight + round;
    if (in[block] == round * 100 + threadIdx.x) value += atomicAdd(out + block * 64 + 63, 0) + 7;
    value += weight * __shfl_xor_sync(~0U, ring[threadIdx.x * round % 64], round);
    value %= 10007;
    __syncthreads();
  }
  if (in[block] < 0 && threadIdx.x > 40) return;
  out[block * 64 + threadIdx.x] = value;
}

// Each of these moves 32 aligned structs from `in` to `out`, or some of their members.
struct __align__(16) Body {
  float x, y, z, mass;
};
struct alignas(16) Record {
  double weight;
  int keys[5];
};
union Quad {
  float4 vector;
  float parts[4];
};
struct Unaligned {
  double x, y;
};

template <class T, class Change>
__device__ void move(void* out, const void* in, Change change) {
  T one = static_cast<const T*>(in)[threadIdx.x];
  const auto result = change(one);
  static_cast<decltype(change(one))*>(out)[threadIdx.x] = result;
}

KERNEL body_changed(void* out, const void* in) {
  move<Body>(out, in, [](Body body) { return body.x += 1, body; });
}
KERNEL body_in_part(void* out, const void* in) {
  move<Body>(out, in, [](Body body) { return body.x + body.y + body.mass; });
}
KERNEL record_copied(void* out, const void* in) {
  move<Record>(out, in, [](Record record) { return record; });
}
KERNEL union_changed(void* out, const void* in) {
  move<Quad>(out, in, [](Quad quad) { return quad.parts[2] = 1, quad; });
}
KERNEL pixel_in_part(void* out, const void* in) {
  move<uchar4>(out, in, [](uchar4 pixel) { return pixel.x + pixel.y + pixel.z; });
}
KERNEL shorts_changed(void* out, const void* in) {
  move<short4>(out, in, [](short4 four) { return four.y += 1, four; });
}
KERNEL unaligned_copied(void* out, const void* in) {
  move<Unaligned>(out, in, [](Unaligned point) { return point; });
}

// A thread's choice says what it does, and where. Each has 1,024 words to choose from in shared
// memory, and `words` in global memory.
KERNEL the_data_decides(int* out, const int* choices, const int* table, int* bins, long words) {
  __shared__ int shared[1024];
  __shared__ int own[128];
  for (int i = threadIdx.x; i < 1024; i += 64) shared[i] = i;
  own[2 * threadIdx.x] = 0;
  __syncthreads();
  const int thread = blockIdx.x * 64 + threadIdx.x;
  const unsigned choice = choices[thread];
  const unsigned place = choice / 4 & (words - 1);
  if (choice % 2 == 0) {
    own[2 * threadIdx.x] = shared[place % 1024];
    if (choice % 4 == 0) atomicAdd(&bins[place], 1);
  } else {
    out[thread] = table[place];
  }
  __syncthreads();
  if (choice % 2 == 0) out[thread] = own[2 * (threadIdx.x ^ 1)];
}

// Many atomic operations, as in a wait, but each lane's inner loop ends within three rounds.
KERNEL atomics_in_short_loops(int* bins, const int* rounds) {
#pragma unroll 1
  for (int i = 0; i < 100; ++i) {
    const int own = rounds[32 * i + threadIdx.x];
#pragma unroll 1
    for (int round = 0; round < own; ++round) atomicAdd(&bins[threadIdx.x], 1);
  }
}
