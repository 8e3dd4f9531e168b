// Containers for what every call makes and drops again. AddressSanitizer's malloc would take longer
// than the rest of the call.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <memory_resource>
#include <utility>
#include <vector>

#include "mpiwatch/board/allocator.hpp"

namespace parlabs::mpiwatch {

struct Pool {
  static std::pmr::memory_resource& blocks() {
    static auto* const pool = new std::pmr::unsynchronized_pool_resource;  // outlives its users
    return *pool;
  }
  static void* allocate(std::size_t bytes) { return blocks().allocate(bytes); }
  static void release(void* block, std::size_t bytes) { blocks().deallocate(block, bytes); }
};

template <class T>
using Pooled = Allocator<T, Pool>;

template <class T>
using PooledVector = std::vector<T, Pooled<T>>;
template <class Key, class T>
using PooledMap = std::map<Key, T, std::less<>, Pooled<std::pair<const Key, T>>>;
template <class Key, class T>
using PooledMultimap = std::multimap<Key, T, std::less<>, Pooled<std::pair<const Key, T>>>;

}  // namespace parlabs::mpiwatch
