// Finds the accesses to neighbouring shared words that ptxas merges into one wide access.
#pragma once

#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

// Sets each instruction's `issued_size`.
void merge_neighbours(Program& program, const Function& function);

}  // namespace parlabs::gpusim
