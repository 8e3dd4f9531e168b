// Lets a lab's driver make one runtime call fail, to see whether the student's code notices.
//
// The call returns an error, which also becomes the last error, and records no finding. A failed
// allocation gives a null pointer and a failed launch runs nothing. A failed copy copies all the
// same, so that code which asks for the last error a few calls later reads nothing unwritten.
// On a real GPU nothing is made to fail.
#pragma once

namespace parlabs::gpusim {

enum class Fallible { nothing, allocation, copy, launch };

struct PlannedFailure {
  Fallible call = Fallible::nothing;
  int countdown = 0;  // 1 for the next call of that kind, and 0 once it has failed

  bool has_happened() const { return call != Fallible::nothing && countdown == 0; }
};

inline PlannedFailure planned_failure;

// For the runtime, once in each such call.
inline bool fails_as_planned(Fallible call) {
  PlannedFailure& plan = planned_failure;
  return plan.call == call && plan.countdown > 0 && --plan.countdown == 0;
}

}  // namespace parlabs::gpusim
