#include "ompclock/ledger.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

namespace parlabs::ompclock {

// Unwinding is slow, so samples thin out: each stands for about a 32nd of all the time so far.
void Profile::take_sample(Construct construct) {
  period_ += unsampled_ / 32 + 1;
  add({{stack_for(construct), static_cast<double>(std::exchange(unsampled_, 0))}});
}

void Profile::add(const std::vector<Place>& places, double factor) {
  for (const Place& place : places) {
    auto known = std::ranges::find_if(
        places_, [&](const Place& other) { return other.stack.frames == place.stack.frames; });
    if (known == places_.end()) known = places_.insert(known, {place.stack, 0});
    known->weight += place.weight * factor;
  }
}

std::vector<Profile::Place> Profile::take_places() {
  return std::exchange(places_, {});
}

Ledger::Phase Ledger::end_phase(Nanoseconds time, int cores, End end) {
  const Nanoseconds work = std::accumulate(work_.begin(), work_.end(), Nanoseconds{0});
  const Nanoseconds busiest = work_.empty() ? 0 : std::ranges::max(work_);
  // A thread that waits or sleeps without a core, in a team larger than the machine, loses nothing.
  Nanoseconds left = std::max<Nanoseconds>(0, cores * (time - start_) - work);
  const auto lose = [&left](Loss& loss, Nanoseconds most) {
    const Nanoseconds lost = std::min(left, most);
    left -= lost;
    loss.total += lost;
    return lost;
  };
  lose(losses_.overhead, overhead_);
  lose(losses_.locks, lock_waits_);

  // g++ inlines `master` and static loops, so only the shares of the work tell the two apart. Among
  // tasks, serial and parallel stretches follow each other within one phase.
  const bool is_serial = !end.had_team || busiest >= work - work / 10;
  const Nanoseconds among_tasks = end.last_task != nullptr ? alone_ * (cores - 1) : 0;
  const std::vector<Profile::Place> lone_places = lone_places_.take_places();
  const std::vector<Profile::Place> shared_places = shared_places_.take_places();
  if (lose(losses_.serial, is_serial ? left : among_tasks) > 0) {
    losses_.serial.profile.add(lone_places);
  }

  // g++ gives a loop's barrier no line, so imbalance goes to the lines of the work before it.
  const Nanoseconds uneven = lose(losses_.imbalance, left);
  if (end.last_task != nullptr) {
    losses_.imbalance.profile.sample(uneven, end.last_task);
  } else if (uneven > 0) {
    const double idle_cores = static_cast<double>(uneven) / (time - start_);
    losses_.imbalance.profile.add(lone_places, idle_cores);
    losses_.imbalance.profile.add(shared_places, idle_cores);
  }

  start_ = time;
  work_.clear();
  alone_ = overhead_ = lock_waits_ = 0;
  Phase phase{is_serial, end.last_task != nullptr};
  if (const auto& places = is_serial || shared_places.empty() ? lone_places : shared_places;
      !places.empty()) {
    phase.busiest_place = std::ranges::max(places, {}, &Profile::Place::weight).stack;
  }
  return phase;
}

}  // namespace parlabs::ompclock
