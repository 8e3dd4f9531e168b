#include "gpusim/machine/paths.hpp"

#include <algorithm>

namespace parlabs::gpusim {
namespace {

void drop_empty_paths(Warp& warp) {
  std::erase_if(warp.paths, [](const Path& path) { return path.lanes == 0; });
}

}  // namespace

std::optional<std::size_t> runnable_path(const Warp& warp) {
  Mask above = 0;
  for (std::size_t i = warp.paths.size(); i-- > 0;) {
    const Path& path = warp.paths[i];
    if ((path.lanes & above) == 0 && path.wait == Wait::nothing) return i;
    above |= path.lanes;
  }
  return std::nullopt;
}

Mask lanes_waiting_for(const Warp& warp, Wait wait) {
  Mask lanes = 0;
  for (const Path& path : warp.paths) lanes |= path.wait == wait ? path.lanes : 0;
  return lanes;
}

void split_path(Warp& warp, std::size_t index, const Instruction& branch, Mask taken) {
  const Path whole = warp.paths[index];
  if (whole.meeting_point == branch.meeting_point) {
    warp.paths.erase(warp.paths.begin() + index);  // a path below already waits there
  } else {
    warp.paths[index].pc = branch.meeting_point;
  }
  for (const Path& part :
       {Path{branch.target, branch.meeting_point, taken, whole.frame},
        Path{whole.pc + 1, branch.meeting_point, whole.lanes & ~taken, whole.frame}}) {
    if (part.pc != part.meeting_point) warp.paths.push_back(part);
  }
}

void retire_lanes(Warp& warp, Mask lanes) {
  warp.alive &= ~lanes;
  for (Path& path : warp.paths) path.lanes &= ~lanes;
  drop_empty_paths(warp);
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

void resume_paths(Warp& warp, Wait wait, Mask lanes) {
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
