// The device's memory: regions of bytes, at addresses that the host cannot touch.
#pragma once

#include <cstdint>
#include <cstdlib>
#include <map>
#include <memory>
#include <new>
#include <string>

#include "gpusim/ptx/types.hpp"

namespace parlabs::gpusim {

// An array of zeros, whose pages take no memory until they are used.
template <class T>
class Zeroed {
 public:
  Zeroed() = default;
  explicit Zeroed(std::size_t count)
      : elements_(static_cast<T*>(std::calloc(count + 1, sizeof(T)))) {
    if (!elements_) throw std::bad_alloc();
  }
  T* data() const { return elements_.get(); }
  T& operator[](std::size_t index) const { return data()[index]; }
  explicit operator bool() const { return elements_ != nullptr; }

 private:
  struct Free {
    void operator()(T* elements) const { std::free(elements); }
  };
  std::unique_ptr<T, Free> elements_;
};

// An allocation, a variable, a kernel's arguments, or the local memory of one warp.
struct Region {
  Space space = Space::global;
  std::string name{};         // of a variable, as PTX spells it
  std::uint64_t address = 0;  // generic
  std::uint64_t size = 0;
  Zeroed<char> bytes{};       // none once it is freed
  bool host_visible = false;  // managed or pinned: its address is that of its bytes

  bool holds(std::uint64_t first, std::uint64_t count) const {
    return bytes && count <= size && first - address <= size - count;
  }
  char* at(std::uint64_t generic_address) const { return &bytes[generic_address - address]; }

  // Fills it with a pattern that is a NaN and an unlikely integer, never a helpful zero.
  void poison() const;
};

class DeviceMemory {
 public:
  DeviceMemory();
  ~DeviceMemory();
  DeviceMemory(const DeviceMemory&) = delete;
  DeviceMemory& operator=(const DeviceMemory&) = delete;

  // Null if it is too large. Addresses are far apart and never reused, so that a stray or a stale
  // pointer reaches no other region. At least `gap` bytes follow it, a multiple of CUDA's alignment
  // of 256.
  Region* allocate(std::uint64_t size, bool host_visible = false, std::uint64_t gap = 1 << 16);

  // The region, freed or not, that holds `address` or is nearest to it. Null for a host address.
  Region* nearest(std::uint64_t address);

  // Whether the host would fault on it. Safe in a signal handler.
  bool is_device_address(std::uint64_t address) const;

 private:
  std::uint64_t reserved_;
  std::uint64_t next_;
  std::map<std::uint64_t, Region> regions_;
  std::multimap<std::uint64_t, Region> host_regions_;  // the C library does reuse its addresses
};

}  // namespace parlabs::gpusim
