// What a program's code tells about how its threads can meet in memory.
#pragma once

#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

// Sets `begins_safe_phase` and `spins` in instructions, and `has_fences` and `orders_some` in
// functions.
void study_synchronisation(Program& program);

}  // namespace parlabs::gpusim
