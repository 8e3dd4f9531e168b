// The checkers. Each is one file that watches the machine's events and adds to Findings.
#pragma once

#include <memory>
#include <optional>

#include "gpusim/checks/findings.hpp"

namespace parlabs::gpusim {

// Accesses that are out of bounds, misaligned, freed, or through a host pointer.
std::unique_ptr<Observer> check_addresses(Findings& findings);

// Values that were never written, once they make a difference.
std::unique_ptr<Observer> check_undefined_values(Findings& findings);

// Conflicting accesses that nothing orders, whichever came first in this run.
std::unique_ptr<Observer> check_races(Findings& findings);

// Barriers that only some threads of a block reach.
std::unique_ptr<Observer> check_barriers(Findings& findings);

// Member masks that disagree with the lanes that take part.
std::unique_ptr<Observer> check_member_masks(Findings& findings);

// Endless kernels, failed assertions and unsupported instructions.
std::unique_ptr<Observer> check_stops(Findings& findings);

// Why a GPU would refuse this launch, if it would.
std::optional<Finding> check_launch_shape(const Launch& launch);

}  // namespace parlabs::gpusim
