#include "ompclock/clock.hpp"

#include <algorithm>
#include <utility>

#include "ompclock/scheduler.hpp"
#include "ompclock/sharing.hpp"
#include "ompclock/team.hpp"

namespace parlabs::ompclock {

// Unwinding is slow, so samples thin out as the total grows.
void Profile::add_here(Nanoseconds time) {
  constexpr Nanoseconds shortest_period = 1999;
  total += time;
  unsampled += time;
  if (core_count() == 1 || unsampled < std::max(shortest_period, total / 32)) return;
  const Stack stack = current_stack();
  auto place = std::ranges::find_if(
      places, [&](const Place& known) { return known.stack.frames == stack.frames; });
  if (place == places.end()) place = places.insert(place, {stack, 0});
  place->time += std::exchange(unsampled, 0);
}

void start_clock(int cores, std::int64_t step_limit) {
  restart_scheduler(cores, step_limit);
  forget_shared_words();
  current_task().controls = Controls{.team_size = cores};
}

Figures stop_clock() {
  synchronize();
  figures().elapsed = now();
  figures().gathered_bytes = gathered_bytes();
  return figures();
}

}  // namespace parlabs::ompclock
