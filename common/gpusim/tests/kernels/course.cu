// The kernels of a first CUDA course, in their slow and fast forms. tests/workloads.cpp launches
// them. Every sum is of small whole numbers, and so exact in any order.
#define KERNEL(name) extern "C" __global__ void name(float* out, const float* in, long n)
#define TID static_cast<int>(threadIdx.x)
#define X static_cast<int>(blockIdx.x * blockDim.x + threadIdx.x)
#define Y static_cast<int>(blockIdx.y * blockDim.y + threadIdx.y)
#define THREADS static_cast<int>(gridDim.x * blockDim.x)
constexpr unsigned full = 0xffffffff;

// Vectors and images.

KERNEL(add_by_grid_stride) {
  for (int i = X; i < n; i += THREADS) out[i] = in[i] + in[n + i];
}

KERNEL(add_in_chunks) {
  const int chunk = (n + THREADS - 1) / THREADS;
  for (int i = X * chunk; i < (X + 1) * chunk && i < n; ++i) out[i] = in[i] + in[n + i];
}

KERNEL(branch_on_data) {
  for (int i = X; i < n; i += THREADS) {
    if (in[i] < 64) {
      out[i] = in[n + i] + in[2 * n + i];
    } else if (in[i] > 200) {
      out[n + i] = 1;
    }
  }
}

__constant__ float weights[5] = {1, 2, 4, 2, 1};

KERNEL(convolve) {
  __shared__ float window[256 + 4];
  window[TID] = in[X];
  if (TID < 4) window[256 + TID] = in[X + 256];
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 5; ++k) sum += weights[k] * window[TID + k];
  out[X] = sum;
}

KERNEL(to_grey) {
  if (X >= n || Y >= n) return;
  const unsigned char* pixel = reinterpret_cast<const unsigned char*>(in) + 3 * (Y * n + X);
  reinterpret_cast<unsigned char*>(out)[Y * n + X] = (pixel[0] + 2 * pixel[1] + pixel[2]) / 4;
}

KERNEL(blur) {
  if (X >= n || Y >= n) return;
  float sum = 0;
  for (int y = Y - 1; y <= Y + 1; ++y) {
    for (int x = X - 1; x <= X + 1; ++x) {
      if (x >= 0 && x < n && y >= 0 && y < n) sum += in[y * n + x];
    }
  }
  out[Y * n + X] = sum;
}

KERNEL(blur_in_a_tile) {
  __shared__ float tile[18][18];
  for (int k = threadIdx.y * 16 + TID; k < 18 * 18; k += 256) {
    const int x = blockIdx.x * 16 + k % 18 - 1;
    const int y = blockIdx.y * 16 + k / 18 - 1;
    tile[k / 18][k % 18] = x >= 0 && x < n && y >= 0 && y < n ? in[y * n + x] : 0;
  }
  __syncthreads();
  float sum = 0;
  for (int k = 0; k < 9; ++k) sum += tile[threadIdx.y + k / 3][TID + k % 3];
  if (X < n && Y < n) out[Y * n + X] = sum;
}

KERNEL(heat) {
  const int z = blockIdx.z * blockDim.z + threadIdx.z;
  if (X < 1 || Y < 1 || z < 1 || X > n - 2 || Y > n - 2 || z > n - 2) return;
  const int i = (z * n + Y) * n + X;
  out[i] = in[i - 1] + in[i + 1] + in[i - n] + in[i + n] + in[i - n * n] + in[i + n * n] - in[i];
}

// Matrices.

__device__ void product_at(int row, int column, float* out, const float* in, int n) {
  if (row >= n || column >= n) return;
  float sum = 0;
  for (int k = 0; k < n; ++k) sum += in[row * n + k] * in[(n + k) * n + column];
  out[row * n + column] = sum;
}

template <int size, int padding, bool transposed>
__device__ void tiled_product(float* out, const float* in, int n) {
  __shared__ float a[size][size + padding];
  __shared__ float b[size][size + padding];
  const int row = threadIdx.y;
  float sum = 0;
  for (int first = 0; first < n; first += size) {
    a[row][TID] = Y < n && first + TID < n ? in[Y * n + first + TID] : 0;
    (transposed ? b[TID][row] : b[row][TID]) =
        X < n && first + row < n ? in[(n + first + row) * n + X] : 0;
    __syncthreads();
    for (int k = 0; k < size; ++k) sum += a[row][k] * (transposed ? b[TID][k] : b[k][TID]);
    __syncthreads();
  }
  if (X < n && Y < n) out[Y * n + X] = sum;
}

template <int width>
__device__ void transpose(float* out, const float* in, int n) {
  __shared__ float tile[32][width];
  const int left = blockIdx.x * 32;
  const int top = blockIdx.y * 32;
  for (int y = threadIdx.y; y < 32; y += 8) {
    if (top + y < n && left + TID < n) tile[y][TID] = in[(top + y) * n + left + TID];
  }
  __syncthreads();
  for (int y = threadIdx.y; y < 32; y += 8) {
    if (left + y < n && top + TID < n) out[(left + y) * n + top + TID] = tile[TID][y];
  }
}

// clang-format off
KERNEL(product_naive) { product_at(Y, X, out, in, n); }
KERNEL(product_by_columns) { product_at(X, Y, out, in, n); }
KERNEL(product_tiled_16) { tiled_product<16, 0, false>(out, in, n); }
KERNEL(product_tiled_32) { tiled_product<32, 0, false>(out, in, n); }
KERNEL(product_padded_16) { tiled_product<16, 1, false>(out, in, n); }
KERNEL(product_of_transposed_16) { tiled_product<16, 0, true>(out, in, n); }
KERNEL(transpose_unpadded) { transpose<32>(out, in, n); }
KERNEL(transpose_padded) { transpose<33>(out, in, n); }
// clang-format on

// Sums, scans and histograms.

template <class Round>
__device__ void sum_in_rounds(float* out, const float* in, int n, Round round) {
  __shared__ float partial[256];
  partial[TID] = X < n ? in[X] : 0;
  __syncthreads();
  for (int s = 1; s < 256; s *= 2) {
    round(partial, s);
    __syncthreads();
  }
  if (TID == 0) out[blockIdx.x] = partial[0];
}

KERNEL(sum_divergent) {
  sum_in_rounds(out, in, n, [](float* partial, int s) {
    if (TID % (2 * s) == 0) partial[TID] += partial[TID + s];
  });
}

KERNEL(sum_strided) {
  sum_in_rounds(out, in, n, [](float* partial, int s) {
    if (2 * s * TID < 256) partial[2 * s * TID] += partial[2 * s * TID + s];
  });
}

KERNEL(sum_sequential) {
  sum_in_rounds(out, in, n, [](float* partial, int s) {
    if (TID < 128 / s) partial[TID] += partial[TID + 128 / s];
  });
}

KERNEL(sum_by_shuffles) {
  __shared__ float sums[8];
  float sum = X < n ? in[X] : 0;
  for (int offset = 16; offset > 0; offset /= 2) sum += __shfl_down_sync(full, sum, offset);
  if (TID % 32 == 0) sums[TID / 32] = sum;
  __syncthreads();
  if (TID != 0) return;
  for (int warp = 1; warp < 8; ++warp) sum += sums[warp];
  atomicAdd(out, sum);
}

KERNEL(scan_by_doubling) {
  __shared__ float sums[256];
  sums[TID] = X < n ? in[X] : 0;
  for (int s = 1; s < 256; s *= 2) {
    __syncthreads();
    const float before = TID >= s ? sums[TID - s] : 0;
    __syncthreads();
    sums[TID] += before;
  }
  if (X < n) out[X] = sums[TID];
}

KERNEL(scan_by_shuffles) {
  __shared__ float totals[8];
  float sum = X < n ? in[X] : 0;
  for (int s = 1; s < 32; s *= 2) {
    const float before = __shfl_up_sync(full, sum, s);
    if (TID % 32 >= s) sum += before;
  }
  if (TID % 32 == 31) totals[TID / 32] = sum;
  __syncthreads();
#pragma unroll 1
  for (int warp = 0; warp < TID / 32; ++warp) sum += totals[warp];
  if (X < n) out[X] = sum;
}

template <int padding>
__device__ void tree_scan(float* out, const float* in) {
  __shared__ float tree[512 + 16];
  const auto at = [&](int i) -> float& { return tree[i + i / 32 * padding]; };
  for (int i = TID; i < 512; i += 256) at(i) = in[blockIdx.x * 512 + i];
  for (int s = 1; s < 512; s *= 2) {
    __syncthreads();
    const int right = 2 * s * (TID + 1) - 1;
    if (right < 512) at(right) += at(right - s);
  }
  for (int s = 128; s > 0; s /= 2) {
    __syncthreads();
    const int left = 2 * s * (TID + 1) - 1;
    if (left + s < 512) at(left + s) += at(left);
  }
  __syncthreads();
  for (int i = TID; i < 512; i += 256) out[blockIdx.x * 512 + i] = at(i);
}

// clang-format off
KERNEL(scan_by_tree) { tree_scan<0>(out, in); }
KERNEL(scan_by_padded_tree) { tree_scan<1>(out, in); }
// clang-format on

KERNEL(histogram_global) {
  for (int i = X; i < n; i += THREADS) atomicAdd(&out[static_cast<int>(in[i])], 1);
}

KERNEL(histogram_private) {
  __shared__ int bins[256];
  bins[TID] = 0;
  __syncthreads();
  for (int i = X; i < n; i += THREADS) atomicAdd(&bins[static_cast<int>(in[i])], 1);
  __syncthreads();
  atomicAdd(&out[TID], bins[TID]);
}
