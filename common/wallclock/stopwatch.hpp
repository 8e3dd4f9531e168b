// The CPU time of a call, over all of the process's threads. The driver itself takes the wall time.
#pragma once

namespace parlabs::wallclock {

void start_stopwatch();

// Records "cpu_seconds".
void stop_stopwatch();

}  // namespace parlabs::wallclock
