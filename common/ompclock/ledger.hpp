// Says where the cores' time went. All that is not work is one of four losses, exactly.
//
// A phase lasts from one meeting of all threads to the next: the start of an outermost region, its
// barriers and its end. Work, overhead and waits for locks are booked as they happen. The rest of a
// phase is idle time, which is either serial or imbalance.
#pragma once

#include <vector>

#include "driver/stack.hpp"
#include "ompclock/costs.hpp"
#include "ompclock/deadlock.hpp"

namespace parlabs::ompclock {

// Samples of the places that an amount of time belongs to.
class Profile {
 public:
  struct Place {
    Stack stack;
    double weight;
  };

  // Without a construct, the place is where the calling thread stands.
  void sample(Nanoseconds weight, Construct construct = nullptr) {
    unsampled_ += weight;
    if (unsampled_ > period_) take_sample(construct);
  }
  void add(const std::vector<Place>& places, double factor = 1);
  std::vector<Place> take_places();

 private:
  [[gnu::noinline]] void take_sample(Construct construct);

  Nanoseconds unsampled_ = 0;
  Nanoseconds period_ = 0;
  std::vector<Place> places_;
};

// In time of one core.
struct Loss {
  Nanoseconds total = 0;
  Profile profile{};
};

struct Losses {
  Loss serial{};
  Loss imbalance{};
  Loss locks{};
  Loss overhead{};
  // Two kinds of overhead keep their samples apart from the rest's.
  Profile loop_counter{};
  Profile moving_lines{};
};

// All but the first are overhead.
enum class Delay { lock, overhead, loop_counter, moving_lines };

class Ledger {
 public:
  // `alone`: no other thread could have run meanwhile.
  void book_work(int thread, Nanoseconds time, bool alone) {
    if (thread >= std::ssize(work_)) add_threads(thread + 1);
    work_[thread] += time;
    alone_ += alone ? time : 0;
  }
  void book(Delay delay, Nanoseconds time, Construct construct = nullptr) {
    (delay == Delay::lock ? lock_waits_ : overhead_) += time;
    profile_of(delay).sample(time, construct);
  }
  // Notes where the calling thread stands, which has worked for this long as one of `threads`.
  void sample_work(Nanoseconds time, int threads) {
    (threads == 1 ? lone_places_ : shared_places_).sample(time / threads);
  }

  struct End {
    bool had_team = false;
    Construct last_task = nullptr;  // to end in it, if any
  };
  struct Phase {
    bool is_serial;
    bool had_tasks;
    Stack busiest_place{};  // of its work, if a sample fell in it
  };
  Phase end_phase(Nanoseconds time, int cores, End end);

  const Losses& losses() const { return losses_; }

 private:
  [[gnu::noinline]] void add_threads(int count) { work_.resize(count); }
  Profile& profile_of(Delay delay) {
    if (delay == Delay::loop_counter) return losses_.loop_counter;
    if (delay == Delay::moving_lines) return losses_.moving_lines;
    return (delay == Delay::lock ? losses_.locks : losses_.overhead).profile;
  }

  Losses losses_;
  // Of the present phase.
  Nanoseconds start_ = 0;
  std::vector<Nanoseconds> work_;  // by thread
  Nanoseconds alone_ = 0;
  Nanoseconds overhead_ = 0;
  Nanoseconds lock_waits_ = 0;
  Profile lone_places_;
  Profile shared_places_;
};

}  // namespace parlabs::ompclock
