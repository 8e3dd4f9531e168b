// A simulator with one module loaded, and short ways to give it arrays and to launch its kernels.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "gpusim/runtime/simulator.hpp"
#include "gpusim/tests/compilers.hpp"

namespace parlabs::gpusim {

// Of kernels/<name>.cu.
std::string source_of(const std::string& name);
std::string ptx_of(const std::string& name, const std::string& compiler);

// One line for each finding and each of its places.
std::string describe(const LaunchReport& report);

class Bench {
 public:
  explicit Bench(const std::string& ptx, std::uint64_t work_limit = default_work_limit)
      : simulator_(work_limit), module_(simulator_.load(ptx)) {}

  // Each returns a device address.
  std::uint64_t unwritten(std::size_t bytes);
  std::uint64_t zeros(std::size_t bytes);
  template <class T>
  std::uint64_t holding(const std::vector<T>& values) {
    const std::uint64_t address = unwritten(values.size() * sizeof(T));
    simulator_.copy(on_device(address), on_host(values.data()), values.size() * sizeof(T));
    return address;
  }

  template <class T>
  std::vector<T> read(std::uint64_t address, std::size_t count) {
    std::vector<T> values(count);
    simulator_.copy(on_host(values.data()), on_device(address), count * sizeof(T));
    return values;
  }

  const std::vector<SourceLine>& lines() const { return module_.program.lines; }

  // Every parameter of the kernel has 8 bytes.
  LaunchReport launch(const std::string& kernel, Dim3 grid, Dim3 block,
                      const std::vector<std::uint64_t>& arguments, std::uint64_t shared_bytes = 0);

 private:
  Place on_device(std::uint64_t address) { return {simulator_.memory().nearest(address), address}; }
  static Place on_host(const void* bytes) {
    return {nullptr, reinterpret_cast<std::uint64_t>(bytes)};
  }

  Simulator simulator_;
  const Module& module_;
};

}  // namespace parlabs::gpusim
