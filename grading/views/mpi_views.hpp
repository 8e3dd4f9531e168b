// The views of an MPI run: a deadlock's graph, the ranks' timeline, and who sends to whom.
#pragma once

#include <vector>

#include "report/view.hpp"
#include "views/trace.hpp"

namespace parlabs {

// Each is empty if its trace is missing or damaged.
std::vector<View> deadlock_views(const std::vector<Trace>& traces);
std::vector<View> rank_views(const std::vector<Trace>& traces);

}  // namespace parlabs
