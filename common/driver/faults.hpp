// Turns a crash, an uncaught exception or an early exit() into a finding with its place.
#pragma once

#include <csignal>

namespace parlabs {

// Before it ends a run at a limit, the judge sends this to each thread to learn where it is.
// A process without a handler ignores it.
inline constexpr int position_signal = SIGURG;

void watch_for_faults();

}  // namespace parlabs
