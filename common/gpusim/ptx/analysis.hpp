// What is worked out about a decoded function before it runs.
#pragma once

#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

// Sets each branch's meeting point to its immediate post-dominator.
void find_meeting_points(Program& program, const Function& function);

// Marks the loads that serve only printf, so that debugging output costs nothing.
void find_printed_loads(Program& program, const Function& function);

// Removes the result of each atomic that nothing reads: such an atomic tells its thread nothing.
void drop_unused_results(Program& program, const Function& function);

}  // namespace parlabs::gpusim
