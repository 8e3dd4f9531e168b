// A device with one module loaded, and short ways to give it arrays and to launch its kernels.
// tests/on_simulator.cpp makes it the simulator, and bench/on_gpu.cpp a real GPU.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "gpusim/runtime/simulator.hpp"
#include "gpusim/tests/compilers.hpp"

namespace parlabs::gpusim {

// Of a file in tests/.
std::string text_of(const std::string& name);
// Of kernels/<name>.cu.
std::string source_of(const std::string& name);
std::string ptx_of(const std::string& name, const std::string& compiler);

// One line for each finding and each of its places.
std::string describe(const LaunchReport& report);

class Bench {
 public:
  explicit Bench(const std::string& ptx, std::uint64_t work_limit = default_work_limit);
  ~Bench();

  // Each returns a device address.
  std::uint64_t unwritten(std::size_t bytes);
  std::uint64_t zeros(std::size_t bytes);
  template <class T>
  std::uint64_t holding(const std::vector<T>& values) {
    const std::uint64_t address = unwritten(values.size() * sizeof(T));
    copy_in(address, values.data(), values.size() * sizeof(T));
    return address;
  }

  template <class T>
  std::vector<T> read(std::uint64_t address, std::size_t count) {
    std::vector<T> values(count);
    copy_out(values.data(), address, count * sizeof(T));
    return values;
  }

  const std::vector<SourceLine>& lines() const;  // only the simulator has them

  // Every parameter of the kernel has 8 bytes. Arguments beyond its last are ignored.
  LaunchReport launch(const std::string& kernel, Dim3 grid, Dim3 block,
                      std::vector<std::uint64_t> arguments, std::uint64_t shared_bytes = 0);

 private:
  void copy_in(std::uint64_t to, const void* from, std::size_t bytes);
  void copy_out(void* to, std::uint64_t from, std::size_t bytes);

  struct Device;
  std::unique_ptr<Device> device_;
};

}  // namespace parlabs::gpusim
