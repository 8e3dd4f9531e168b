// Whether a lab's starter earns points.
#pragma once

#include <optional>
#include <string>

#include "course/lab.hpp"
#include "toolchain/memo.hpp"

namespace parlabs {

struct EarnedPoints {
  std::string source;
  Check check;
};

// Kept once the starter has earned nothing, with the lab's files as they are now.
Memo unsolved_memo(const Lab& lab);

// Grades the starter, unless that memo is kept. Throws Fault if it cannot be graded.
std::optional<EarnedPoints> points_of_starter(const Lab& lab);

}  // namespace parlabs
