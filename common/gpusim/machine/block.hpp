// Sets up the warps and the shared memory of a launch's blocks.
#pragma once

#include "gpusim/machine/threads.hpp"

namespace parlabs::gpusim {

// One Block serves all the blocks of a launch, in turn.
Block make_block(const Launch& launch);

void begin_block(Block& block, const Launch& launch, std::uint64_t index);

inline Registers registers_of(Warp& warp, const Frame& frame, const Program& program) {
  // The decoder makes no constant a destination.
  return {{warp.rows.data() + frame.first_row, const_cast<Row*>(program.constants.data()),
           warp.special.data()}};
}

// Makes room for the registers of a frame. This moves the warp's rows.
void reserve_rows(Warp& warp, const Frame& frame);

}  // namespace parlabs::gpusim
