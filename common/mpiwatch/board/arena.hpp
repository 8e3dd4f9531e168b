// Standard containers in memory that every rank has mapped at the same address.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <functional>
#include <list>
#include <map>
#include <utility>
#include <vector>

#include "mpiwatch/board/allocator.hpp"

namespace parlabs::mpiwatch {

// Lives at the start of the memory that it hands out. Callers hold the board's lock.
class Arena {
 public:
  explicit Arena(std::size_t size) : size_(size) {}

  // Makes this the arena that the rank's shared containers use.
  void select();
  static void* allocate(std::size_t bytes);
  static void release(void* block, std::size_t bytes);
  // Whether so much is in use that the rest should be kept for what cannot do without it.
  static bool is_crowded();

 private:
  std::size_t size_;
  std::size_t used_ = 1024;  // past this object
  std::size_t live_ = 0;
  std::array<void*, 64> unused_{};  // lists of blocks, by the logarithm of their size
};

template <class T>
using Shared = Allocator<T, Arena>;

template <class T>
using SharedVector = std::vector<T, Shared<T>>;
template <class T>
using SharedList = std::list<T, Shared<T>>;
template <class Key, class T>
using SharedMap = std::map<Key, T, std::less<>, Shared<std::pair<const Key, T>>>;

// A value that is changed under the lock, and may be read without it.
template <class T>
class Published {
 public:
  Published(T value) : value_(value) {}
  Published(const Published& other) : value_(T(other)) {}
  Published& operator=(const Published& other) {
    if (this != &other) value_.store(other, std::memory_order_release);
    return *this;
  }
  operator T() const { return value_.load(std::memory_order_acquire); }

 private:
  std::atomic<T> value_;
};

template <class T, class... Arguments>
T* make_in_arena(Arguments&&... arguments) {
  return new (Arena::allocate(sizeof(T))) T(std::forward<Arguments>(arguments)...);
}

}  // namespace parlabs::mpiwatch
