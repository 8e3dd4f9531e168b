#include "ompclock/clock.hpp"

#include "ompclock/scheduler.hpp"
#include "ompclock/sharing.hpp"
#include "ompclock/team.hpp"

namespace parlabs::ompclock {

void start_clock(int cores, std::int64_t step_limit) {
  restart_scheduler(cores, step_limit);
  forget_shared_words();
  current_task().controls = Controls{.team_size = cores};
}

Figures stop_clock() {
  synchronize();
  figures().elapsed = now();
  return figures();
}

}  // namespace parlabs::ompclock
