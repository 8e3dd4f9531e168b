// How many transactions a GPU's memory system needs for one warp's access.
#pragma once

#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

// The 32-byte sectors of global memory that it touches.
int count_sectors(const Access& access);

struct Wavefronts {
  int needed = 0;
  int least = 0;  // if no bank had two different words to serve
};

// The passes through shared memory's 32 banks.
Wavefronts count_wavefronts(const Access& access);

// The same for an atomic operation, in which lanes that name one word take turns.
int count_atomic_sectors(const Access& access);
int count_atomic_wavefronts(const Access& access);

}  // namespace parlabs::gpusim
