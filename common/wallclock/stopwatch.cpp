#include "wallclock/stopwatch.hpp"

#include <sys/resource.h>

#include "driver/record.hpp"

namespace parlabs::wallclock {
namespace {

double started = 0;

// Not clock(), which moves only with the scheduler's ticks once there is a limit on CPU time.
double cpu_seconds() {
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
         static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
}

}  // namespace

void start_stopwatch() {
  started = cpu_seconds();
}

void stop_stopwatch() {
  record::measure("cpu_seconds", cpu_seconds() - started);
}

}  // namespace parlabs::wallclock
