// The reduction over a tile, whose every thread gets the result.
#pragma once

#include "../cooperative_groups.h"

namespace cooperative_groups {

// clang-format off
template <class T> struct plus { PARLABS_INTRINSIC T operator()(T a, T b) const { return a + b; } };
template <class T> struct less { PARLABS_INTRINSIC T operator()(T a, T b) const { return b < a ? b : a; } };
template <class T> struct greater { PARLABS_INTRINSIC T operator()(T a, T b) const { return a < b ? b : a; } };
// clang-format on

template <unsigned Size, class Parent, class T, class Combine>
PARLABS_INTRINSIC T reduce(const thread_block_tile<Size, Parent>& tile, T value, Combine combine) {
  for (unsigned bit = Size / 2; bit > 0; bit /= 2)
    value = combine(value, tile.shfl_xor(value, bit));
  return value;
}

}  // namespace cooperative_groups
