// Budgets that several cases count towards.
#pragma once

#include <algorithm>

#include "checks/spec.hpp"

namespace parlabs {

// The budget's figure is the largest of all the costs that it is given.
inline void measure_worst(Spec& spec, const std::string& budget, const Cost& cost) {
  const Cost so_far = spec.costs.contains(budget) ? spec.costs.at(budget) : cost;
  spec.measure(budget, Cost([=] { return std::max(so_far(), cost()); }));
}

}  // namespace parlabs
