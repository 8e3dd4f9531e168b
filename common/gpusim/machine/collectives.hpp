// Runs what threads do together, once all who take part have arrived.
#pragma once

#include <span>

#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

// The lanes that the step's member masks name, and that have not exited.
Mask awaited_lanes(const Step& step);

// A shuffle, a vote, a match or __syncwarp. The steps are of one warp, operation and mode.
void run_meeting(std::span<const Step> steps, const Observers& observers);

void run_barrier(std::span<const Step> steps, const Observers& observers);

}  // namespace parlabs::gpusim
