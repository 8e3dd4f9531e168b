// Scans over a tile or a coalesced group, and the operations to scan or reduce with.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

// clang-format off
template <class T> struct plus { PARLABS_INTRINSIC T operator()(T a, T b) const { return a + b; } };
template <class T> struct less { PARLABS_INTRINSIC T operator()(T a, T b) const { return b < a ? b : a; } };
template <class T> struct greater { PARLABS_INTRINSIC T operator()(T a, T b) const { return a < b ? b : a; } };
template <class T> struct bit_and { PARLABS_INTRINSIC T operator()(T a, T b) const { return a & b; } };
template <class T> struct bit_or { PARLABS_INTRINSIC T operator()(T a, T b) const { return a | b; } };
template <class T> struct bit_xor { PARLABS_INTRINSIC T operator()(T a, T b) const { return a ^ b; } };
// clang-format on

template <class Group, class T, class Combine = plus<T>>
PARLABS_INTRINSIC T inclusive_scan(const Group& group, T value, Combine combine = {}) {
  for (unsigned distance = 1; distance < group.size(); distance *= 2) {
    const T before = group.shfl_up(value, distance);
    if (distance <= group.thread_rank()) value = combine(before, value);
  }
  return value;
}

template <class Group, class T, class Combine = plus<T>>
PARLABS_INTRINSIC T exclusive_scan(const Group& group, T value, Combine combine = {}) {
  const T before = group.shfl_up(inclusive_scan(group, value, combine), 1);
  return group.thread_rank() == 0 ? T() : before;
}

}  // namespace cooperative_groups
