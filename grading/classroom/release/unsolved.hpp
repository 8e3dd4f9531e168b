// Keeps a starter that was solved in place from being released.
#pragma once

#include "course/lab.hpp"

namespace parlabs {

// Throws Fault if the lab's starter/ answers a question, has lost a TODO, holds the solution's
// code or earns points, and if it cannot be graded.
void require_unsolved(const Lab& lab);

}  // namespace parlabs
