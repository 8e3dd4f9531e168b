// Runs a part that has been graded once more, to show what its code did. No verdict depends on it.
#pragma once

#include "checks/part.hpp"
#include "checks/run.hpp"

namespace parlabs {

struct Subject {
  const Submission& submission;
  std::function<Spec(std::optional<int> team)> specify;
  const PartReport& verdict;
};

// Nothing if the part was not built, or if its model has no views.
std::optional<PartViews> observe(const Subject& subject);

}  // namespace parlabs
