#include "wallclock/stopwatch.hpp"

#include <ctime>

#include "driver/record.hpp"

namespace parlabs::wallclock {
namespace {

std::clock_t started = 0;

}  // namespace

void start_stopwatch() {
  started = std::clock();
}

void stop_stopwatch() {
  record::measure("cpu_seconds", static_cast<double>(std::clock() - started) / CLOCKS_PER_SEC);
}

}  // namespace parlabs::wallclock
