// Times lab 05's starters and solutions on a GPU, beside CUB and a copy within the device.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cub/device/device_reduce.cuh>
#include <numeric>
#include <random>
#include <vector>

#include "reduce.hpp"

// NOLINTBEGIN(bugprone-suspicious-include)
namespace divergent {
#include "starter/strided.cu"
}
namespace strided {
#include "solution/strided.cu"
}
namespace sequential {
#include "solution/sequential.cu"
}
namespace shuffle {
#include "solution/shuffle.cu"
}
// NOLINTEND(bugprone-suspicious-include)

namespace {

void require(bool holds, const char* what) {
  if (holds) return;
  std::fprintf(stderr, "%s: %s\n", what, cudaGetErrorString(cudaGetLastError()));
  std::exit(1);
}

struct Arrays {
  int n;
  int sum;
  int* x;
  int* out;
};

// The median of many runs, after some to warm up. `run` must leave `count` ints that add up to
// the sum.
template <class Run>
void report(const char* name, const Arrays& arrays, int count, Run run) {
  constexpr int warm_ups = 20;
  cudaEvent_t start = nullptr;
  cudaEvent_t end = nullptr;
  cudaEventCreate(&start);
  cudaEventCreate(&end);
  cudaMemset(arrays.out, 0xff, count * sizeof(int));
  std::vector<float> milliseconds(warm_ups + 101);
  for (float& taken : milliseconds) {
    cudaEventRecord(start);
    run();
    cudaEventRecord(end);
    require(cudaEventSynchronize(end) == cudaSuccess, name);
    cudaEventElapsedTime(&taken, start, end);
  }
  std::vector<int> out(count);
  cudaMemcpy(out.data(), arrays.out, count * sizeof(int), cudaMemcpyDeviceToHost);
  require(std::reduce(out.begin(), out.end()) == arrays.sum, name);

  std::sort(milliseconds.begin() + warm_ups, milliseconds.end());
  const float median = milliseconds[warm_ups + 50];
  std::printf("n = %9d  %-10s %8.1f us %6.0f GB/s of input\n", arrays.n, name, 1e3 * median,
              1e-6 * sizeof(int) * arrays.n / median);
}

void compare(int n) {
  std::vector<int> x(n);
  std::minstd_rand random(1);
  for (int& value : x) value = static_cast<int>(random() % 199) - 99;
  Arrays a{n, std::reduce(x.begin(), x.end()), nullptr, nullptr};
  const std::size_t bytes = n * sizeof(int);
  require(cudaMalloc(&a.x, bytes) == cudaSuccess && cudaMalloc(&a.out, bytes) == cudaSuccess,
          "cudaMalloc");
  cudaMemcpy(a.x, x.data(), bytes, cudaMemcpyHostToDevice);

  const int blocks = (n + block_size - 1) / block_size;
  report("divergent", a, blocks, [&] { divergent::block_sums(a.x, a.out, n); });
  report("strided", a, blocks, [&] { strided::block_sums(a.x, a.out, n); });
  report("sequential", a, blocks, [&] { sequential::block_sums(a.x, a.out, n); });
  report("shuffle", a, 1, [&] { shuffle::total_sum(a.x, a.out, n); });

  void* room = nullptr;
  std::size_t room_bytes = 0;
  const auto with_cub = [&] { cub::DeviceReduce::Sum(room, room_bytes, a.x, a.out, n); };
  with_cub();  // only says how much room it needs
  cudaMalloc(&room, room_bytes);
  report("CUB", a, 1, with_cub);
  report("copy", a, n, [&] { cudaMemcpyAsync(a.out, a.x, bytes, cudaMemcpyDeviceToDevice); });
  for (void* array : {room, static_cast<void*>(a.x), static_cast<void*>(a.out)}) cudaFree(array);
}

}  // namespace

int main() {
  compare(4'000'037);  // the lab's largest case, which fits a large GPU's cache
  compare(1 << 28);
}
