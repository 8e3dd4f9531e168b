// The driver's model for timing on libgomp: the team is awake when a call begins.
#include <omp.h>

#include "driver/model.hpp"
#include "wallclock/stopwatch.hpp"

namespace parlabs::model {

void start(int& /*argc*/, char**& /*argv*/) {}

int join(int workers) {
  omp_set_num_threads(workers);
  return 0;
}

// Threads fall asleep while the arguments are copied, and a timed call may last under a
// millisecond. This also gives the kernel time to spread them over the cores.
void begin_region() {
  constexpr double warm_up_seconds = 0.005;
  const double end = omp_get_wtime() + warm_up_seconds;
#pragma omp parallel
  while (omp_get_wtime() < end) {
  }
  wallclock::start_stopwatch();
}

void end_region() {
  wallclock::stop_stopwatch();
}

void leave() {}
void stop() {}

}  // namespace parlabs::model
