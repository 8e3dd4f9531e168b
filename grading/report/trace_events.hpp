// Timelines in the Trace Event format, which Perfetto and chrome://tracing open.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace parlabs {

// A process for each timeline, a thread for each lane and a flow for each arrow, with nothing
// merged. A timeline without a unit gets a microsecond for each of its own. Summaries are left out.
// Empty if that leaves no timeline.
std::string trace_events(const std::vector<PartViews>& parts);

}  // namespace parlabs
