// Spreads a run's first tasks over the threads, since a race between tasks on one thread is unseen.
#pragma once

namespace parlabs::racewatch {

// Spreading means pausing, so it has an allowance of time. This renews it.
void spread_next_tasks();

}  // namespace parlabs::racewatch
