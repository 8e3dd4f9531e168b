#include "gpusim/checks/ordering.hpp"

#include <algorithm>

namespace parlabs::gpusim {

void Ordering::LaneClocks::join(Mask lanes, Mask alive, Time now) {
  if ((alive & ~lanes) == 0) {
    whole_warp_ = now;
    return;
  }
  pairs_.resize(warp_size);
  Row heard{};
  for (const int lane : LanesOf(lanes)) {
    for (int other = 0; other < warp_size; ++other) {
      heard[other] = std::max(heard[other], pairs_[lane][other]);
    }
    heard[lane] = now;
  }
  for (const int lane : LanesOf(lanes)) pairs_[lane] = heard;
}

void Ordering::begin_launch() {
  launch_ = ++now_;
  block_starts_.clear();
  has_fences_ = false;
  flags_ = {};
  releases_ = {};
}

void Ordering::begin_block(std::size_t warps) {
  block_start_ = barrier_ = ++now_;
  block_starts_.push_back(now_);
  // Times of earlier blocks order nothing in this one.
  if (has_fences_ || warps_.size() != warps || block_starts_.size() == 1) warps_.assign(warps, {});
}

void Ordering::pass_barrier() {
  const Time previous = barrier_;
  barrier_ = ++now_;
  if (!has_fences_) return;
  Releases::Set known = Releases::none;
  std::array<bool, 2> any_fenced{};
  for (const WarpState& warp : warps_) {
    known = releases_.join(known, warp.known, now_);
    for (const int scope : {0, 1}) any_fenced[scope] |= warp.fenced[scope].warp > previous;
  }
  for (WarpState& warp : warps_) {
    warp.known = known;
    for (const int scope : {0, 1}) {
      if (any_fenced[scope]) warp.fenced[scope].block = barrier_;
    }
  }
}

void Ordering::meet(const Meeting& meeting) {
  const Step& step = meeting.steps.front();
  WarpState& warp = warps_[step.warp.index];
  ++now_;
  for (Mask left = meeting.lanes; left != 0;) {
    const int lane = first_lane(left);
    const Mask group = (meeting.named[lane] & meeting.lanes) | lane_bit(lane);
    warp.met.join(group, step.warp.alive, now_);
    if (step.instruction.op == Op::sync_warp) warp.synced.join(group, step.warp.alive, now_);
    left &= ~group;
  }
}

void Ordering::fence(int warp, Scope scope) {
  has_fences_ = true;
  ++now_;
  for (int within = 0; within <= static_cast<int>(scope); ++within) {
    warps_[warp].fenced[within] = {barrier_, now_};
  }
}

bool Ordering::has_fenced(int warp, Space space) const {
  const Covered& covered = warps_[warp].fenced[0];
  return space == Space::shared ? covered.warp > barrier_ : covered.block != 0;
}

void Ordering::release(int warp, Flag flag) {
  if (!has_fenced(warp, Space::global)) return;
  Releases::Set& released = flags_[flag];
  released = releases_.add(released, warps_[warp].known, warp, warps_[warp].fenced, now_);
}

void Ordering::acquire(int warp, Flag flag) {
  const auto found = flags_.find(flag);
  if (found == flags_.end()) return;
  warps_[warp].known = releases_.join(warps_[warp].known, found->second, now_);
}

std::uint64_t Ordering::block_at(Time time) const {
  return std::upper_bound(block_starts_.begin(), block_starts_.end(), time) -
         block_starts_.begin() - 1;
}

bool Ordering::is_published(Time time, int earlier_warp, int warp) {
  const bool is_near = is_in_this_block(time);
  const Time block_end = is_near ? now_ + 1 : block_starts_[block_at(time) + 1];
  return releases_.covers(warps_[warp].known,
                          {time, earlier_warp, block_end, is_near ? Scope::block : Scope::device});
}

}  // namespace parlabs::gpusim
