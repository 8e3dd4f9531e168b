// Lets a lab's driver.cpp expose functions whose pointer parameters are arrays in device memory.
//
// A T* is sent back after the call. If it came as output<T>(n), it counts as never written.
#pragma once

#include <utility>

#include "driver/calls.hpp"

namespace parlabs {
namespace gpusim {

struct Region;  // the simulator's record of an allocation; on a real GPU, the memory itself

class DeviceArray {
 public:
  explicit DeviceArray(const Value& value);
  DeviceArray(DeviceArray&& other) noexcept
      : region_(std::exchange(other.region_, nullptr)),
        element_size_(other.element_size_),
        bytes_(other.bytes_) {}
  ~DeviceArray();

  void* pointer() const;
  Value contents() const;

 private:
  Region* region_;
  std::uint32_t element_size_;
  std::size_t bytes_ = 0;  // on a real GPU
};

}  // namespace gpusim

template <class T>
class Parameter<T*> {
 public:
  explicit Parameter(Arguments& arguments) : array_(arguments.next()) {}
  T* get() { return static_cast<T*>(array_.pointer()); }
  void send_back(std::vector<Value>& results) const {
    if constexpr (!std::is_const_v<T>) results.push_back(array_.contents());
  }

 private:
  gpusim::DeviceArray array_;
};

}  // namespace parlabs
