// What a program's code tells about how its threads can meet in memory.
#pragma once

#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

// Sets `only_reads_follow` and `spins` in the instructions, and `orders_some` in the functions.
void study_synchronisation(Program& program);

}  // namespace parlabs::gpusim
