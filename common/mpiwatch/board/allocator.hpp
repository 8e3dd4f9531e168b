// An allocator with no state, over a class that has the static functions allocate and release.
#pragma once

#include <array>
#include <cstddef>

namespace parlabs::mpiwatch {

template <class T, class Memory>
struct Allocator {
  using value_type = T;
  static constexpr std::size_t width = sizeof(std::array<T, 1>);

  Allocator() = default;
  template <class Other>
  Allocator(const Allocator<Other, Memory>& /*other*/) {}
  T* allocate(std::size_t count) { return static_cast<T*>(Memory::allocate(count * width)); }
  void deallocate(T* block, std::size_t count) { Memory::release(block, count * width); }
  bool operator==(const Allocator& /*other*/) const { return true; }
};

}  // namespace parlabs::mpiwatch
