// The views of a CUDA run: counters by line, warps by step, and the worst accesses.
#pragma once

#include <vector>

#include "checks/exchange.hpp"
#include "report/view.hpp"

namespace parlabs {

// None if no kernel ran, or if its trace is damaged.
std::vector<View> cuda_views(const std::vector<Trace>& traces, const OwnFiles& own_files);

}  // namespace parlabs
