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
  flags_.clear();
}

void Ordering::begin_block(std::size_t warps) {
  barrier_ = ++now_;
  block_starts_.push_back(now_);
  warps_.assign(warps, {});
}

void Ordering::pass_barrier() {
  const Time previous = barrier_;
  barrier_ = ++now_;
  Knowledge known;
  std::array<bool, 2> any_fenced{};
  for (const WarpState& warp : warps_) {
    if (!warp.known.empty()) learn(known, warp.known);
    for (const int scope : {0, 1}) any_fenced[scope] |= warp.fenced[scope].warp > previous;
  }
  if (known.empty() && !any_fenced[0]) return;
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
  FlagHistory& history = flags_[flag];
  const Release release{block_starts_.back(), warp, warps_[warp].fenced};
  if (history.releases.empty() || history.releases.back() != release) {
    history.releases.push_back(release);
  }
  learn(history.passed_on, warps_[warp].known);
}

void Ordering::acquire(int warp, Flag flag) {
  const auto found = flags_.find(flag);
  if (found == flags_.end()) return;
  learn(warps_[warp].known, found->second.passed_on);
  warps_[warp].known[flag] = found->second.releases.size();
}

std::uint64_t Ordering::block_at(Time time) const {
  return std::upper_bound(block_starts_.begin(), block_starts_.end(), time) -
         block_starts_.begin() - 1;
}

void Ordering::learn(Knowledge& known, const Knowledge& more) {
  for (const auto& [flag, count] : more) known[flag] = std::max(known[flag], count);
}

bool Ordering::is_published(Time time, int earlier_warp, int warp) const {
  const Time block_start = block_starts_[block_at(time)];
  const auto scope = static_cast<int>(is_in_this_block(time) ? Scope::block : Scope::device);
  for (const auto& [flag, count] : warps_[warp].known) {
    const std::vector<Release>& releases = flags_.at(flag).releases;
    auto after = std::partition_point(
        releases.begin(), releases.begin() + count,
        [&](const Release& release) { return release.block_start <= block_start; });
    while (after != releases.begin() && (--after)->block_start == block_start) {
      const Covered& covered = after->covered[scope];
      if (time < covered.block || (after->warp == earlier_warp && time < covered.warp)) return true;
    }
  }
  return false;
}

}  // namespace parlabs::gpusim
