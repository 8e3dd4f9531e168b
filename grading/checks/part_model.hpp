// A part's model, with the clock that its grader asks for.
#pragma once

#include "checks/spec.hpp"
#include "models/model.hpp"

namespace parlabs {

// Throws Fault if the part's model has no such clock.
Model model_for(const Part& part, const Spec& spec);

}  // namespace parlabs
