#include "gpusim/machine/paths.hpp"

#include <algorithm>

namespace parlabs::gpusim {
namespace {

constexpr int turns_of_a_wait = 2;

void drop_empty_paths(Warp& warp) {
  std::erase_if(warp.paths, [](const Path& path) { return path.lanes == 0; });
}

}  // namespace

void retire_lanes(Warp& warp, Mask lanes) {
  warp.alive &= ~lanes;
  for (Path& path : warp.paths) path.lanes &= ~lanes;
  drop_empty_paths(warp);
}

void give_up_turn(Warp& warp, std::size_t index) {
  const Mask lanes = warp.paths[index].lanes;
  warp.polls = 0;
  warp.paths[index].wait = Wait::next_turn;
  for (Path& path : warp.paths) {
    if ((path.lanes & lanes) != 0 && path.turns < turns_of_a_wait) ++path.turns;
  }
}

Mask lanes_polled_for(const Warp& warp) {
  Mask lanes = 0;
  for (const Path& path : warp.paths) lanes |= path.turns == turns_of_a_wait ? ~path.lanes : 0;
  return lanes;
}

bool let_go_ahead(Warp& warp, Mask wanted) {
  Mask above = 0;
  for (auto path = warp.paths.rbegin(); path != warp.paths.rend(); ++path) {
    const Mask arrived = path->lanes & ~above;
    if (arrived != path->lanes && (arrived & wanted) != 0) {
      path->lanes &= above;
      warp.paths.push_back({path->pc, path->meeting_point, arrived, path->frame});
      return true;
    }
    above |= path->lanes;
  }
  return false;
}

void resume_several_paths(Warp& warp, Wait wait, Mask lanes) {
  const auto resumes = [&](const Path& path) {
    return path.wait == wait && (path.lanes & lanes) != 0;
  };
  for (auto path = warp.paths.begin(); path != warp.paths.end(); ++path) {
    if (!resumes(*path)) continue;
    const auto twin = std::find_if(path + 1, warp.paths.end(), [&](const Path& other) {
      return resumes(other) && other.pc == path->pc && other.frame == path->frame &&
             other.meeting_point == path->meeting_point;
    });
    if (twin != warp.paths.end()) {
      twin->lanes |= path->lanes;
      path->lanes = 0;
    }
    path->wait = Wait::nothing;
    ++path->pc;
  }
  drop_empty_paths(warp);
}

}  // namespace parlabs::gpusim
