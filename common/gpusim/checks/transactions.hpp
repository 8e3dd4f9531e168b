// How many transactions a GPU's memory system needs for one warp's access.
#pragma once

#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

// In global memory, the 32-byte sectors. In shared memory, the passes through its 32 banks. In an
// atomic operation, the lanes that name one word take turns.
struct Transactions {
  std::uint16_t needed = 0;
  std::uint16_t conflicts = 0;  // those that loads and stores need because words share a bank
};

inline constexpr std::uint32_t sector_bytes = 32;

// Depends only on the shape, its place in a sector, the space, the operation and its issued size.
Transactions count_transactions(const Access& access);

}  // namespace parlabs::gpusim
