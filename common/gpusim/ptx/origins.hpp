// Follows pointers from where they come: a kernel's arguments, and a function's local arrays.
#pragma once

#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

// Sets the `array` of each access, and the arguments that each function uses.
void find_origins(Program& program);

}  // namespace parlabs::gpusim
