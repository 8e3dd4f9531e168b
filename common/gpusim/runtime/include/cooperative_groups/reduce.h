// Reductions over a tile or a coalesced group, whose every thread gets the result.
#pragma once

#include "scan.h"

namespace cooperative_groups {

template <unsigned Size, class Parent, class T, class Combine>
PARLABS_INTRINSIC T reduce(const thread_block_tile<Size, Parent>& tile, T value, Combine combine) {
  for (unsigned bit = Size / 2; bit > 0; bit /= 2) {
    value = combine(value, tile.shfl_xor(value, bit));
  }
  return value;
}

template <class T, class Combine>
PARLABS_INTRINSIC T reduce(const coalesced_group& group, T value, Combine combine) {
  return group.shfl(inclusive_scan(group, value, combine), group.size() - 1);
}

}  // namespace cooperative_groups
