// Happens-before for the threads of a launch: what barriers, __syncwarp and flags put in order.
//
// One clock ticks at every synchronisation. Since blocks run one after another, the time of an
// access also tells its block. A flag is a word that is written atomically after a fence: whoever
// then reads it learns what its writers had done before their fences.
#pragma once

#include <unordered_map>
#include <vector>

#include "gpusim/checks/releases.hpp"
#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

class Ordering {
 public:
  using Flag = const char*;  // the word's place in the simulator's own memory

  void begin_launch();
  void begin_block(std::size_t warps);
  void pass_barrier();
  void meet(const Meeting& meeting);
  void fence(int warp, Scope scope);
  void release(int warp, Flag flag);
  void acquire(int warp, Flag flag);

  Time now() const { return now_; }
  // Whatever happened to this kind of memory before then is ordered before every thread.
  Time horizon(Space space) const { return space == Space::shared ? barrier_ : launch_; }
  Time block_start() const { return block_start_; }
  // Whatever a warp's lanes did before then, all of them have heard of.
  Time warp_synced(int warp) const { return warps_[warp].synced.of_all(); }
  bool is_in_this_block(Time time) const { return time >= block_start_; }
  bool has_fences() const { return has_fences_; }
  std::uint64_t block_at(Time time) const;

  // Whether an atomic or volatile write by this warp would now publish earlier writes.
  bool has_fenced(int warp, Space space) const;

  // Whether what `earlier` did at `time`, in this launch, happens before what `thread` does now.
  bool precedes(Time time, int earlier, bool only_read, int thread) {
    if (is_in_this_block(time)) {
      if (time < barrier_ || earlier == thread) return true;
      const WarpState& warp = warps_[thread / warp_size];
      if (earlier / warp_size == thread / warp_size &&
          time < (only_read ? warp.met : warp.synced).of(thread % warp_size, earlier % warp_size)) {
        return true;
      }
    }
    return !flags_.empty() && is_published(time, earlier / warp_size, thread / warp_size);
  }

 private:
  // For each pair of lanes, when the first last heard from the second.
  class LaneClocks {
   public:
    Time of(int lane, int other) const {
      return pairs_.empty() ? whole_warp_ : std::max(whole_warp_, pairs_[lane][other]);
    }
    Time of_all() const { return whole_warp_; }
    void join(Mask lanes, Mask alive, Time now);

   private:
    Time whole_warp_ = 0;
    std::vector<Row> pairs_;  // only after a meeting of part of the warp
  };

  struct WarpState {
    LaneClocks synced;  // by __syncwarp
    LaneClocks met;  // by shuffles and votes too, which come after earlier reads but fence nothing
    Fenced fenced;
    Releases::Set known = Releases::none;
  };

  bool is_published(Time time, int earlier_warp, int warp);

  Time now_ = 0;
  Time launch_ = 0;
  Time block_start_ = 0;
  Time barrier_ = 0;
  bool has_fences_ = false;  // in this launch
  std::vector<Time> block_starts_;
  std::vector<WarpState> warps_;
  Releases releases_;
  std::unordered_map<Flag, Releases::Set> flags_;  // what a reader of each one learns
};

}  // namespace parlabs::gpusim
