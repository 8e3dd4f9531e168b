// All of the project's use of CUB for timing, in one file since it is slow to compile.
#include <cub/device/device_histogram.cuh>
#include <cub/device/device_reduce.cuh>
#include <cub/device/device_scan.cuh>
#include <memory>

#include "gpusim/bench/libraries.hpp"

namespace parlabs::gpusim {
namespace {

// Called without room, each of CUB's functions only says how much it needs.
template <class Call>
Task with_room(Call call) {
  std::size_t bytes = 0;
  call(nullptr, bytes);
  void* room = nullptr;
  cudaMalloc(&room, bytes);
  return [=, owned = std::shared_ptr<void>(room, cudaFree)]() mutable { call(owned.get(), bytes); };
}

}  // namespace

Task sum_with_cub(const int* x, int* total, int n) {
  return with_room(
      [=](void* room, std::size_t& bytes) { cub::DeviceReduce::Sum(room, bytes, x, total, n); });
}

Task scan_with_cub(const int* x, int* sums, int n) {
  return with_room([=](void* room, std::size_t& bytes) {
    cub::DeviceScan::InclusiveSum(room, bytes, x, sums, n);
  });
}

Task histogram_with_cub(const unsigned char* pixels, int* counts, int n) {
  constexpr int bins = 256;
  return with_room([=](void* room, std::size_t& bytes) {
    cub::DeviceHistogram::HistogramEven(room, bytes, pixels, counts, bins + 1, 0, bins, n);
  });
}

}  // namespace parlabs::gpusim
