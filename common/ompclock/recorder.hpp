// Writes down what each thread does when, for the timeline of a page. Only a traced run has one.
//
// Time that it is told nothing about is work. Its memory is bounded, and it makes no small
// allocation while the clock runs, which would move the student's in the model of cache lines.
#pragma once

#include <array>
#include <limits>
#include <optional>
#include <vector>

#include "ompclock/activity.hpp"
#include "ompclock/ledger.hpp"

namespace parlabs::ompclock {

class Recorder {
 public:
  explicit Recorder(int cores);

  // The running thread makes these four calls, since a site may come from its stack.
  void lose(int thread, Nanoseconds start, Nanoseconds time, Delay delay, Construct place);
  void begin_wait(int thread, Nanoseconds time, Activity cause, Construct place);
  void end_wait(int thread, Nanoseconds time);
  void note_deadlock(int thread);

  // The thread could have run from `ready` on.
  void give_core(int thread, Nanoseconds ready, Nanoseconds time);
  void wake_for_task(int thread);
  // The waits that end with this stretch are overhead while it lasts.
  void stand_by(Nanoseconds start, Nanoseconds end, Construct place);
  // Only now does it show why threads have been idle.
  void end_phase(Nanoseconds time, const Ledger::Phase& phase);

  void write(Nanoseconds end, bool stopped);

 private:
  using Times = std::array<Nanoseconds, activities>;
  using Site = std::uint16_t;

  struct Wait {
    Activity cause = Activity::no_team;
    Construct place = nullptr;
    std::optional<Site> site{};  // else the place's, or the stack's
    Nanoseconds ready = 0;
  };
  struct Lane {
    Nanoseconds booked = 0;
    std::optional<Wait> wait = Wait{};
    std::optional<std::size_t> last_exact{};
    std::vector<Times> slices{};
  };
  struct Place {
    Stack stack;
    Times times{};
    Stack work_before{};  // of a barrier
  };
  struct Sampler {
    Nanoseconds unsampled = 0;
    Site site = 0;
  };

  Lane* lane_of(int thread);
  Site site_of(Stack stack);
  Site sample_site(Activity activity, Nanoseconds time, Construct place);
  void book(Lane& lane, Nanoseconds end, Activity activity, Site site = 0);
  void keep_exact(Lane& lane, const Stretch& stretch);
  void add_to_slices(Lane& lane, const Stretch& stretch);
  void book_threads_without_team(Nanoseconds time, Site serial_site);
  std::vector<Stretch> sliced() const;

  std::size_t slice_count_;
  Nanoseconds slice_length_ = 1;
  std::vector<Lane> lanes_;
  std::uint32_t threads_ = 0;
  std::vector<Stretch> exact_;
  Nanoseconds exact_until_ = std::numeric_limits<Nanoseconds>::max();
  std::vector<Place> places_;
  Stack last_work_{};
  std::array<Sampler, activities> samplers_{};
  struct {
    Nanoseconds start = 0;
    Nanoseconds end = 0;
    Construct place = nullptr;
  } standing_by_;
};

inline Recorder* recorder = nullptr;

}  // namespace parlabs::ompclock
