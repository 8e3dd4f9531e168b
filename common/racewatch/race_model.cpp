// The driver's model under the race check: a call's workers are the default team size.
#include <omp.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdio>
#include <cstdlib>
#include <iostream>

#include "driver/model.hpp"
#include "driver/record.hpp"
#include "racewatch/reports.hpp"
#include "racewatch/self_test.hpp"
#include "racewatch/tasks.hpp"

namespace parlabs::model {
namespace {

// libomp removes this file from /dev/shm only if the process ends normally.
void remove_libomp_registration() {
  std::array<char, 64> name{};
  std::snprintf(name.data(), name.size(), "/__KMP_REGISTERED_LIB_%d_%u", getpid(), getuid());
  shm_unlink(name.data());
}

}  // namespace

void start(int& /*argc*/, char**& /*argv*/) {
  const char* fault = racewatch::fault_of_race_check();
  remove_libomp_registration();
  if (fault != nullptr) {
    std::fprintf(stderr, "The race check cannot run: %s.\n", fault);
    record::abandon();
  }
  std::cout.widen('\n');  // std::endl fills a table on first use, without a lock
}

int join(int workers) {
  omp_set_num_threads(workers);
  racewatch::spread_next_tasks();
  return 0;
}

void begin_region() {}
void end_region() {}

// The smallest case with a race teaches best, and the rest would only repeat it.
void leave() {
  if (racewatch::found_race()) record::abandon();
}

// Skips the teardown of libomp, whose version 16 hangs when its registration is gone.
void stop() {
  std::_Exit(EXIT_SUCCESS);
}

}  // namespace parlabs::model
