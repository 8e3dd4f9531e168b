// Holds the costs of a timed run against a part's budgets.
#pragma once

#include "checks/run.hpp"

namespace parlabs {

// Moves the run's outcomes into the spec, whose costs are known from then on.
void take_outcomes(Spec& spec, Run& run);

// Adds a figure for each budget to `item`, and a finding for each one that is missed.
void judge_budgets(const std::vector<Budget>& budgets, Spec& spec, Run run, Item& item);

}  // namespace parlabs
