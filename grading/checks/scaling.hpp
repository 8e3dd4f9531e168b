// Times OpenMP code on teams of other sizes than the graded one.
#pragma once

#include <vector>

#include "checks/observe.hpp"

namespace parlabs {

// One problem for a lone thread and for a team. They differ where its size is an argument.
struct Calls {
  Case alone;
  Case together;
};

// Of the spec's speedup.
Calls calls_of(const Spec& spec);

// The powers of two from 2 that are smaller.
std::vector<int> teams_below(int team);

// The speedup curve, if the part is an OpenMP one whose speedup has been measured. `program` is
// built for the model's clock.
std::vector<View> scaling_views(const Subject& subject, const Model& model,
                                const fs::path& program);

}  // namespace parlabs
