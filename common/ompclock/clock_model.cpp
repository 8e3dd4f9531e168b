// The driver's model on the virtual clock: a call's workers are its virtual cores.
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

void record_serial_work(const ompclock::Figures& figures) {
  std::array<char, 64> note{};
  std::snprintf(note.data(), note.size(), "on one thread, as is %.0f%% of the time",
                100.0 * figures.serial_blocks / figures.elapsed);
  for (const ompclock::SerialWork& work : figures.serial_work) {
    record::measure_line("serial_blocks", work.blocks, {.note = note.data(), .stack = work.stack});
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
  record::measure("serial_blocks", figures.serial_blocks);
  record::measure("threads", figures.threads);
  record::measure("barriers", figures.barriers);
  record_serial_work(figures);
}

void leave() {}
void stop() {}

}  // namespace parlabs::model
