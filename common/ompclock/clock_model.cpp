// The driver's model on the virtual clock: a call's workers are its virtual cores.
#include <algorithm>
#include <cstdint>
#include <memory>
#include <string_view>
#include <utility>
#include <vector>

#include "driver/entry.hpp"
#include "driver/model.hpp"
#include "driver/record.hpp"
#include "ompclock/clock.hpp"
#include "ompclock/notes.hpp"
#include "ompclock/observer.hpp"
#include "ompclock/recorder.hpp"
#include "ompclock/scheduler.hpp"
#include "readwatch/reads.hpp"

namespace parlabs::model {
namespace {

constexpr double seconds_per_tick = 1e-9;
int cores = 1;

// About a second of the host's time, and hundreds of times the work of a lab's timed case.
void start_clock() {
  constexpr double steps_per_second = 400e6;
  constexpr double most_steps = 1e14;  // which the clocks of many cores can still hold
  const double steps = steps_per_second * whole_program_seconds().value_or(1);
  ompclock::start_clock(cores, static_cast<std::int64_t>(std::min(steps, most_steps)));
}

struct Samples {
  std::vector<ompclock::Profile::Place> places;
  std::string_view note{};
};

// As a share of the elapsed time. The samples only divide the total among the lines.
void record_loss(const char* name, ompclock::Loss& loss, std::vector<Samples> kinds = {}) {
  const double seconds = loss.total * seconds_per_tick / cores;
  record::measure(name, seconds);
  if (loss.total == 0) return;
  kinds.push_back({loss.profile.take_places()});
  double weights = 0;
  for (const Samples& kind : kinds) {
    for (const auto& place : kind.places) weights += place.weight;
  }
  for (const auto& [places, note] : kinds) {
    for (const auto& [stack, weight] : places) {
      record::measure_line(name, seconds * weight / weights, {.note = note, .stack = stack});
    }
  }
}

// A lab's lone worker is not credited with its sleep, or threads that sleep would gain speedup.
ompclock::Nanoseconds graded_time(const ompclock::Figures& figures) {
  if (cores > 1 || whole_program_seconds()) return figures.elapsed;
  return figures.blocks + figures.overhead;
}

void write_trace(bool stopped) {
  const std::unique_ptr<ompclock::Recorder> done(std::exchange(ompclock::recorder, nullptr));
  if (done) done->write(ompclock::now(), stopped);
}

}  // namespace

void start(int& /*argc*/, char**& /*argv*/) {}

int join(int workers) {
  cores = workers;
  start_clock();  // a driver's own code may ask for the team size too
  return 0;
}

void begin_region() {
  if (!whole_program_seconds()) readwatch::forget_holders();
  if (record::is_traced()) {
    ompclock::recorder = new ompclock::Recorder(cores);
    record::trace_at_stop([] { write_trace(true); });
  }
  start_clock();
}

void end_region() {
  ompclock::Figures figures = ompclock::stop_clock();
  record::measure("virtual_seconds", graded_time(figures) * seconds_per_tick);
  record::measure("blocks", figures.blocks);
  record::measure("serial_blocks", figures.serial_blocks);
  record::measure("threads", figures.threads);
  record::measure("regions", figures.regions);
  record::measure("barriers", figures.barriers);
  record::measure("handovers", figures.handovers);
  record_loss("serial_seconds", figures.losses.serial);
  record_loss("imbalance_seconds", figures.losses.imbalance);
  record_loss("lock_seconds", figures.losses.locks);
  record_loss("overhead_seconds", figures.losses.overhead,
              {{figures.losses.loop_counter.take_places(), ompclock::loop_counter_note},
               {figures.losses.moving_lines.take_places(), ompclock::moving_lines_note}});
  if (ompclock::observer != nullptr) ompclock::observer->record();
  write_trace(false);
  if (whole_program_seconds()) return;  // its accesses are not followed
  record::measure("writing_threads", figures.writing_threads);
  record::measure("serial_read_bytes", figures.serial_read_bytes);
  record::measure("most_gathered_bytes", std::ranges::max(figures.gathered_bytes));
  record::measure("gathering_threads", std::ranges::count_if(figures.gathered_bytes,
                                                             [](auto bytes) { return bytes > 0; }));
}

void leave() {}
void stop() {}

}  // namespace parlabs::model
