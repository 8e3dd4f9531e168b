// Passes the counters on to the judge, under the names that docs/cuda.md lists.
#pragma once

#include "gpusim/checks/counters.hpp"

namespace parlabs::gpusim {

void record_launch_costs(const Launch& launch, const Counts& counts, double cpu_seconds);

// At the end of a call: the bytes that it copied, and its launches' costs by source line.
void record_call_costs();

}  // namespace parlabs::gpusim
