// CUB's reductions and scans, for a warp, a block and the device, against loops on the host.
#include <algorithm>
#include <cstdio>
#include <cub/block/block_reduce.cuh>
#include <cub/block/block_scan.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <cub/warp/warp_reduce.cuh>
#include <cub/warp/warp_scan.cuh>
#include <numeric>
#include <vector>

constexpr int threads = 96;
constexpr int n = 50'001;

struct Larger {
  template <class T>
  __device__ T operator()(T a, T b) const {
    return a < b ? b : a;
  }
};

// Each row of `out` has one result for each thread.
template <class T>
__global__ void in_a_block(const T* in, T* out) {
  using WarpReduce = cub::WarpReduce<T>;
  using WarpScan = cub::WarpScan<T>;
  using BlockReduce = cub::BlockReduce<T, threads>;
  using RakingReduce = cub::BlockReduce<T, threads, cub::BLOCK_REDUCE_RAKING>;
  using BlockScan = cub::BlockScan<T, threads>;
  using WarpsScan = cub::BlockScan<T, threads, cub::BLOCK_SCAN_WARP_SCANS>;
  __shared__ typename WarpReduce::TempStorage warp_reduce[threads / 32];
  __shared__ typename WarpScan::TempStorage warp_scan[threads / 32];
  __shared__ typename BlockReduce::TempStorage block_reduce;
  __shared__ typename RakingReduce::TempStorage raking_reduce;
  __shared__ typename BlockScan::TempStorage block_scan;
  __shared__ typename WarpsScan::TempStorage warps_scan;

  const int t = threadIdx.x;
  const T warp_sum = WarpReduce(warp_reduce[t / 32]).Sum(in[t]);
  out[t] = t % 32 == 0 ? warp_sum : 0;
  WarpScan(warp_scan[t / 32]).InclusiveSum(in[t], out[threads + t]);
  const T sum = BlockReduce(block_reduce).Sum(in[t], threads - 7);
  const T largest = RakingReduce(raking_reduce).Reduce(in[t], Larger());
  out[2 * threads + t] = t == 0 ? sum : 0;
  out[3 * threads + t] = t == 0 ? largest : 0;
  BlockScan(block_scan).ExclusiveSum(in[t], out[4 * threads + t]);
  WarpsScan(warps_scan).InclusiveSum(in[t], out[5 * threads + t]);
}

template <class T>
void check(const char* type) {
  std::vector<T> x(n);
  for (int i = 0; i < n; ++i) x[i] = i * 7919 % 101 - 40;
  T* in;
  T* out;
  cudaMalloc(&in, n * sizeof(T));
  cudaMalloc(&out, n * sizeof(T));
  cudaMemcpy(in, x.data(), n * sizeof(T), cudaMemcpyHostToDevice);
  const auto compare = [&](const char* what, const std::vector<T>& expected) {
    std::vector<T> got(expected.size());
    cudaMemcpy(got.data(), out, got.size() * sizeof(T), cudaMemcpyDeviceToHost);
    printf("%s %s: %s\n", type, what, got == expected ? "right" : "wrong");
  };

  std::vector<T> rows(6 * threads);
  for (auto warp = x.begin(); warp != x.begin() + threads; warp += 32) {
    rows[warp - x.begin()] = std::accumulate(warp, warp + 32, T());
    std::partial_sum(warp, warp + 32, &rows[threads + (warp - x.begin())]);
  }
  rows[2 * threads] = std::accumulate(&x[0], &x[threads - 7], T());
  rows[3 * threads] = *std::max_element(&x[0], &x[threads]);
  std::exclusive_scan(&x[0], &x[threads], &rows[4 * threads], T());
  std::partial_sum(&x[0], &x[threads], &rows[5 * threads]);
  in_a_block<<<1, threads>>>(in, out);
  compare("warp and block", rows);

  // The first call only asks how much room the second needs.
  const auto with_room = [](auto call) {
    size_t bytes = 0;
    void* room = nullptr;
    call(room, bytes);
    cudaMalloc(&room, bytes);
    call(room, bytes);
    cudaFree(room);
  };
  with_room([&](void* room, size_t& bytes) { cub::DeviceReduce::Sum(room, bytes, in, out, n); });
  compare("device reduce", {std::accumulate(x.begin(), x.end(), T())});
  with_room(
      [&](void* room, size_t& bytes) { cub::DeviceScan::InclusiveSum(room, bytes, in, out, n); });
  std::partial_sum(x.begin(), x.end(), x.begin());
  compare("device scan", x);
  cudaFree(in);
  cudaFree(out);
}

int main() {
  check<int>("int");
  check<double>("double");
}
