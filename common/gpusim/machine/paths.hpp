// Divergence: how a warp splits into paths, and how they come together again.
//
// Warp::paths is a stack. A path that splits waits at the branch's meeting point, below the parts
// that it split into, and each part is dropped when it gets there. So a path can run when none
// above it has any of its lanes. Unlike in the stack of early GPUs, any such path may run, not
// just the top one, and lanes may leave a meeting point without the rest. That gives the forward
// progress of Volta and later: a lane that holds a lock is not kept behind those that wait for it.
#pragma once

#include <optional>

#include "gpusim/machine/threads.hpp"

namespace parlabs::gpusim {

// A loop with this many atomics, volatile accesses or fences may be waiting for another thread.
inline constexpr int polls_in_a_turn = 32;

inline Mask taken_lanes(const Instruction& branch, const Registers& registers, Mask lanes) {
  if (branch.in[0].rows == 0) return lanes;
  const Mask holds = nonzero_lanes(registers[branch.in[0]]);
  return lanes & (branch.inverted ? ~holds : holds);
}

inline Mask taken_lanes(const Step& branch) {
  return taken_lanes(branch.instruction, branch.registers, branch.lanes);
}

inline std::optional<std::size_t> runnable_path(const Warp& warp) {
  Mask above = 0;
  for (std::size_t i = warp.paths.size(); i-- > 0;) {
    const Path& path = warp.paths[i];
    if ((path.lanes & above) == 0 && path.wait == Wait::nothing) return i;
    above |= path.lanes;
  }
  return std::nullopt;
}

// The lanes of the paths that wait for this.
inline Mask lanes_waiting_for(const Warp& warp, Wait wait) {
  Mask lanes = 0;
  for (const Path& path : warp.paths) lanes |= path.wait == wait ? path.lanes : 0;
  return lanes;
}

inline void drop_path(Warp& warp, std::size_t index) {
  if (index + 1 == warp.paths.size()) return warp.paths.pop_back();
  warp.paths.erase(warp.paths.begin() + index);
}

// At a branch that some of the path's lanes take, and some do not.
inline void split_path(Warp& warp, std::size_t index, const Instruction& branch, Mask taken) {
  // Member by member: the CPU stalls on a copy of a whole path that has just been changed.
  Path& whole = warp.paths[index];
  const std::uint32_t next = whole.pc + 1;
  const Mask others = whole.lanes & ~taken;
  const Frame frame = whole.frame;
  std::uint8_t turns = 0;
  if (whole.meeting_point == branch.meeting_point) {
    turns = whole.turns;
    drop_path(warp, index);  // a path below already waits there
  } else {
    whole.pc = branch.meeting_point;
  }
  const auto add = [&](std::uint32_t pc, Mask lanes) {
    if (pc == branch.meeting_point) return;
    Path& part = warp.paths.emplace_back();
    part.pc = pc;
    part.meeting_point = branch.meeting_point;
    part.lanes = lanes;
    part.frame = frame;
    part.turns = turns;
  };
  add(branch.target, taken);
  add(next, others);
}

void retire_lanes(Warp& warp, Mask lanes);

// The path lets others run, since the warp has polled for a turn.
void give_up_turn(Warp& warp, std::size_t index);

// The lanes that a path may be waiting for: it has polled for a whole turn without them. One that
// only happened to be running when a turn ended will soon rejoin them.
Mask lanes_polled_for(const Warp& warp);

// Lets the lanes at the innermost meeting point that holds any of `wanted` go on, as a new path
// on top. False if none of them is at a meeting point.
bool let_go_ahead(Warp& warp, Mask wanted);

void resume_several_paths(Warp& warp, Wait wait, Mask lanes);

// Moves the waiting paths among `lanes` past their instruction, and joins those that coincide.
inline void resume_paths(Warp& warp, Wait wait, Mask lanes) {
  if (warp.paths.size() != 1) return resume_several_paths(warp, wait, lanes);
  Path& path = warp.paths.front();
  if (path.wait != wait || (path.lanes & lanes) == 0) return;
  path.wait = Wait::nothing;
  ++path.pc;
}

}  // namespace parlabs::gpusim
