// Right programs that use each family of checked calls, on any number of ranks.
#pragma once

#include "mpiwatch/tests/programs.hpp"

namespace parlabs::testing {

const MpiPrograms& right_programs();

}  // namespace parlabs::testing
