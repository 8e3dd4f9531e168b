// The judge repeats a run that may have failed through the machine. The benchmark of fairness
// counts each repeat that came out better as a verdict that changed.
#pragma once

#include <atomic>

namespace parlabs {

inline std::atomic<int> second_tries_that_passed{0};

}  // namespace parlabs
