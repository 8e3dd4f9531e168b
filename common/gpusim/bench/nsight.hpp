// Asks Nsight Compute for the figures that the simulator counts too, and reads its answer.
#pragma once

#include <string>
#include <vector>

#include "gpusim/tests/figures.hpp"

namespace parlabs::gpusim {

// The headings of those figures, in the order of h100.txt.
std::vector<std::string> counter_names();

// The command that profiles the one written after it.
std::string nsight_command();

// The figures of each launch, in order, from what that command printed. Throws if one is missing.
std::vector<Figures> counters_in(const std::string& printed);

}  // namespace parlabs::gpusim
