// Keeps a starter that was solved in place from being released.
#pragma once

#include "course/lab.hpp"

namespace parlabs {

// Throws Fault if the lab's starter/ answers a question, has lost a TODO, holds the solution's
// code or earns points.
void require_unsolved(const Lab& lab);

}  // namespace parlabs
