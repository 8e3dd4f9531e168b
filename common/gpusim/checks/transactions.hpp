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

// Depends only on the lanes, the shape, its place in a sector, the space, the operation and its
// issued size.
Transactions count_transactions(const Access& access);

// Of an access to shared memory: the wavefront that serves each lane, counted from 0.
std::array<std::uint8_t, warp_size> serving_wavefronts(const Access& access);

// The lanes of most shapes fall into segments of neighbours, each of which takes one transaction if
// any of its lanes takes part. Returns the last lane of each, or none for another shape.
Mask find_segments(const Access& access);

inline Transactions count_segments(Mask segments, Mask lanes) {
  // A lane that takes part carries into the last of its segment.
  const Mask reached = (((lanes & ~segments) + ~segments) | lanes) & segments;
  return {static_cast<std::uint16_t>(std::popcount(reached))};
}

}  // namespace parlabs::gpusim
