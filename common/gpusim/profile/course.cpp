#include "gpusim/profile/course.hpp"

#include <algorithm>
#include <map>
#include <span>
#include <utility>

namespace parlabs::gpusim {
namespace {

using End = profile::Course::End;
using WarpLanes = decltype(profile::Step::lanes);

// Gathers instructions into steps.
class Steps {
 public:
  explicit Steps(const BlockLog::PlaceOf& place_of) : place_of_(place_of) {}

  void add(const Instruction& instruction, const WarpLanes& lanes) {
    constexpr int weight_of_an_access = 16;
    if (lanes != open_.lanes || open_.ends_at_barrier != 0) close();
    open_.lanes = lanes;
    open_.instructions += instruction.counted ? 1 : 0;
    open_.ends_at_barrier = instruction.op == Op::barrier ? 1 : 0;
    weights_[instruction.line] += is_access(instruction.op) ? weight_of_an_access : 1;
  }

  std::vector<profile::Step> take() {
    close();
    return std::move(steps_);
  }

 private:
  void close() {
    if (weights_.empty()) return;
    const auto lighter = [](const auto& a, const auto& b) { return a.second < b.second; };
    open_.place = place_of_(std::ranges::max_element(weights_, lighter)->first);
    open_.instructions = std::max(open_.instructions, 1U);
    steps_.push_back(std::exchange(open_, {}));
    weights_.clear();
  }

  const BlockLog::PlaceOf& place_of_;
  std::vector<profile::Step> steps_;
  profile::Step open_;
  std::map<std::uint16_t, int> weights_;  // of its lines
};

// How often the first `period` steps come in a row.
std::size_t rounds_of(std::span<const profile::Step> steps, std::size_t period) {
  std::size_t same = period;
  while (same < steps.size() && steps[same] == steps[same - period]) ++same;
  return same / period;
}

// Keeps one round of a loop whose rounds are alike. It leaves what does not fit in `steps`.
std::vector<profile::Step> folded(std::span<const profile::Step>& steps) {
  constexpr std::size_t longest_period = 12;
  std::vector<profile::Step> kept;
  while (!steps.empty() && kept.size() < profile::most_steps) {
    const std::size_t room = std::min(longest_period, profile::most_steps - kept.size());
    std::size_t period = 1;
    std::size_t rounds = 1;
    for (std::size_t tried = 1; tried <= std::min(room, steps.size() / 2); ++tried) {
      const std::size_t found = rounds_of(steps, tried);
      if (found > 2 && found * tried > rounds * period) {
        period = tried;
        rounds = found;
      }
    }
    kept.insert(kept.end(), steps.begin(), steps.begin() + period);
    kept.back().times = rounds;
    kept.back().period = period;
    steps = steps.subspan(rounds * period);
  }
  return kept;
}

}  // namespace

void BlockLog::begin(const Block& block) {
  issues_.resize(block.warps.size());
  for (std::vector<Issue>& issues : issues_) issues.clear();
  block_ = block.index;
  phase_ = 0;
  end_ = End::finished;
}

void BlockLog::add(const Step& step) {
  const Instruction& instruction = step.instruction;
  std::vector<Issue>& issues = issues_[step.warp.index];
  // A guarded statement counts at its guard, but only the access has the lanes that take part.
  const bool shows =
      instruction.counted || is_access(instruction.op) || instruction.op == Op::barrier;
  const bool only_jumps = instruction.op == Op::branch && instruction.in[0].rows == 0;
  if (shows && !only_jumps && issues.size() < most_issues) {
    issues.push_back({&instruction, step.lanes, phase_});
  }
}

// The warps that are furthest behind in the code go first, so that they catch up with the others.
void BlockLog::describe(profile::Course& course, const PlaceOf& place_of) const {
  const auto position = [](const Issue& issue) {
    return std::pair(issue.phase, issue.instruction);
  };
  std::vector<std::span<const Issue>> rests(issues_.begin(), issues_.end());
  Steps gathered(place_of);
  bool is_cut = false;
  while (!is_cut) {
    const Issue* next = nullptr;
    for (const auto rest : rests) {
      if (!rest.empty() && (next == nullptr || position(rest[0]) < position(*next)))
        next = &rest[0];
    }
    if (next == nullptr) break;
    WarpLanes lanes{};
    for (std::size_t warp = 0; warp < rests.size(); ++warp) {
      if (rests[warp].empty() || position(rests[warp][0]) != position(*next)) continue;
      lanes[warp] = rests[warp][0].lanes;
      rests[warp] = rests[warp].subspan(1);
      is_cut |= rests[warp].empty() && issues_[warp].size() == most_issues;
    }
    gathered.add(*next->instruction, lanes);
  }
  const std::vector<profile::Step> steps = gathered.take();
  std::span<const profile::Step> left = steps;
  course.steps = folded(left);
  course.warps = issues_.size();
  course.end = end_ == End::finished && (is_cut || !left.empty()) ? End::cut : end_;
}

}  // namespace parlabs::gpusim
