// In a traced run, profiles the launches and passes that on to the judge. In others it does
// nothing.
#pragma once

#include "gpusim/runtime/simulator.hpp"

namespace parlabs::gpusim {

// Before and after each launch.
void prepare_profile();
void add_to_profile(const LaunchReport& report);

void record_final_profile();

}  // namespace parlabs::gpusim
