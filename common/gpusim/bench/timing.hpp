// Arrays on a GPU, and the time of a task whose result is checked.
#pragma once

#include <cuda_runtime_api.h>

#include <algorithm>
#include <cstdio>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>
#include <vector>

#include "gpusim/bench/libraries.hpp"

namespace parlabs::gpusim {

struct WrongResult : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void require(cudaError_t result) {
  if (result != cudaSuccess) throw std::runtime_error(cudaGetErrorString(result));
}

template <class T>
class OnDevice {
 public:
  explicit OnDevice(const std::vector<T>& values) : size_(values.size()) {
    void* memory = nullptr;
    require(cudaMalloc(&memory, bytes()));
    memory_.reset(memory);
    require(cudaMemcpy(memory, values.data(), bytes(), cudaMemcpyHostToDevice));
  }

  T* get() const { return static_cast<T*>(memory_.get()); }
  std::size_t bytes() const { return size_ * sizeof(T); }

  std::vector<T> values() const {
    std::vector<T> values(size_);
    require(cudaMemcpy(values.data(), get(), bytes(), cudaMemcpyDeviceToHost));
    return values;
  }

 private:
  std::size_t size_;
  std::unique_ptr<void, decltype(&cudaFree)> memory_{nullptr, cudaFree};
};

// Whole numbers, so that sums of floats are exact in any order.
template <class T>
std::vector<T> random_values(std::size_t count, int low, int high) {
  static std::minstd_rand random(1);
  std::vector<T> values(count);
  for (T& value : values)
    value = static_cast<T>(low + static_cast<int>(random() % (high - low + 1)));
  return values;
}

// One job, which several tasks do in turn.
template <class T>
class Contest {
 public:
  Contest(const char* job, std::vector<T> expected, int runs)
      : expected_(std::move(expected)), output_(expected_), runs_(runs) {
    std::printf("%s\n", job);
  }

  T* output() const { return output_.get(); }

  // Prints and returns the median of the runs' seconds, after a fifth as many to warm up.
  double time(const char* name, const Task& task) const {
    cudaEvent_t start = nullptr;
    cudaEvent_t end = nullptr;
    require(cudaEventCreate(&start));
    require(cudaEventCreate(&end));
    require(cudaMemset(output(), 0xff, output_.bytes()));
    for (int run = 0; run < runs_ / 5; ++run) task();
    std::vector<float> milliseconds(runs_);
    for (float& taken : milliseconds) {
      require(cudaEventRecord(start));
      task();
      require(cudaEventRecord(end));
      require(cudaEventSynchronize(end));
      require(cudaEventElapsedTime(&taken, start, end));
    }
    require(cudaGetLastError());
    require(cudaEventDestroy(start));
    require(cudaEventDestroy(end));
    if (output_.values() != expected_) throw WrongResult(name + std::string(": a wrong result"));
    std::sort(milliseconds.begin(), milliseconds.end());
    const double seconds = 1e-3 * milliseconds[runs_ / 2];
    std::printf("  %-40s %10.1f us\n", name, 1e6 * seconds);
    return seconds;
  }

 private:
  std::vector<T> expected_;
  OnDevice<T> output_;
  int runs_;
};

}  // namespace parlabs::gpusim
