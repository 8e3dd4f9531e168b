// The timeline of an OpenMP run on the virtual clock, with each wait marked by its cause.
#pragma once

#include <vector>

#include "report/view.hpp"
#include "views/trace.hpp"

namespace parlabs {

// The whole run, and a close-up if that is too fine to see. None without a sound trace.
std::vector<View> openmp_timelines(const std::vector<Trace>& traces);

}  // namespace parlabs
