// The driver's model on the virtual clock: a call's workers are its virtual cores.
#include <algorithm>
#include <array>
#include <cstdio>

#include "driver/model.hpp"
#include "driver/record.hpp"
#include "ompclock/clock.hpp"

namespace parlabs::model {
namespace {

// Hundreds of times the work of a lab's timed case, and about a second of the host's time.
constexpr std::int64_t step_limit = 400'000'000;

int cores = 1;

// Where the threads of a team did not work side by side. `time` is all that the profile could hold.
void record_places(const ompclock::Profile& profile, const char* what, double time) {
  std::array<char, 64> note{};
  std::snprintf(note.data(), note.size(), "%s %.0f%% of the time", what,
                100 * profile.total / time);
  for (const auto& place : profile.places) {
    record::measure_line("serial_blocks", place.time, {.note = note.data(), .stack = place.stack});
  }
}

}  // namespace

void start(int& /*argc*/, char**& /*argv*/) {}

int join(int workers) {
  cores = workers;
  ompclock::start_clock(cores, step_limit);  // a driver's own code may ask for the team size too
  return 0;
}

void begin_region() {
  ompclock::start_clock(cores, step_limit);
}

void end_region() {
  const ompclock::Figures figures = ompclock::stop_clock();
  record::measure("virtual_seconds", figures.elapsed * 1e-9);
  record::measure("blocks", figures.blocks);
  record::measure("serial_blocks", figures.serial.total);
  record::measure("threads", figures.threads);
  record::measure("barriers", figures.barriers);
  record::measure("handovers", figures.handovers);
  record::measure("serial_read_bytes", figures.serial_read_bytes);
  record::measure("most_gathered_bytes", std::ranges::max(figures.gathered_bytes));
  record::measure("gathering_threads", std::ranges::count_if(figures.gathered_bytes,
                                                             [](auto bytes) { return bytes > 0; }));
  record_places(figures.serial, "on one thread, as is", figures.elapsed);
  record_places(figures.lock_waits, "threads wait for a lock", cores * figures.elapsed);
}

void leave() {}
void stop() {}

}  // namespace parlabs::model
