#include "gpusim/machine/execute.hpp"

#include <algorithm>

#include "gpusim/machine/accesses.hpp"
#include "gpusim/machine/block.hpp"
#include "gpusim/machine/collectives.hpp"
#include "gpusim/machine/paths.hpp"
#include "gpusim/machine/printing.hpp"
#include "gpusim/machine/trace.hpp"

namespace parlabs::gpusim {
namespace {

constexpr std::size_t most_paths = 1024;  // only recursion makes so many

// What counts toward the work limit, beyond 1 for each instruction.
constexpr int work_of_an_event = 8;
constexpr int lanes_for_one_work = 8;
constexpr int work_of_a_print = 200;

[[noreturn, gnu::noinline]] void stop(const Step& step, Stop::Reason reason,
                                      std::string text = {}) {
  throw Stop{reason, step.instruction.line, step.warp.thread(first_lane(step.lanes)),
             std::move(text)};
}

class Execution {
 public:
  Execution(const Launch& launch, DeviceMemory& memory, Services& services,
            const Observers& observers, std::uint64_t work_limit, Follower* follower)
      : launch_(launch),
        program_(launch.module.program),
        services_(services),
        plan_(launch.module.plan),
        observers_(observers),
        work_limit_(work_limit),
        follower_(follower),
        block_(make_block(launch)),
        memory_(memory, launch, block_, observers),
        trace_(launch, block_, memory_, observers) {}

  bool run() {
    bool completed = true;
    try {
      compute_invariants();
      vectorized<run_blocks>(*this);
    } catch (const Stop& stop) {
      observers_.tell(&Observer::stopped, stop);
      completed = false;
    }
    for (const Region& variable : block_.shared) observers_.tell(&Observer::discarded, variable);
    return completed;
  }

 private:
  void compute_invariants() {
    const Function& kernel = launch_.kernel;
    for (std::uint32_t pc = kernel.begin; pc < kernel.end; ++pc) {
      if (plan_.steadiness[pc] != Steadiness::invariant) continue;
      for (Warp& warp : block_.warps) {
        const Step step = step_of(warp, {pc, kernel.end, all_lanes, {&kernel}});
        if (is_arithmetic(step.instruction.op)) {
          compute_alone(plan_.computations[pc], step.registers, all_lanes);
        } else {
          memory_.load_fixed(step);
        }
      }
    }
  }

  static void run_blocks(Execution& self) {
    const std::uint64_t count = self.launch_.grid.count();
    for (std::uint64_t index = 0; index < count; ++index) self.run_block(index);
  }

  void run_block(std::uint64_t index) {
    begin_block(block_, launch_, index);
    observers_.tell(&Observer::block_began, block_);
    progress_ = {};
    is_followed_ = follower_ != nullptr && follower_->follows();
    for (bool goes_on = is_followed_ || !trace_.replay(progress_); goes_on;) {
      bool wants_more = false;
      for (Warp& warp : block_.warps) wants_more |= take_turn(warp);
      goes_on = wants_more || pass_barrier();
    }
    if (trace_.is_recording()) trace_.record_end(progress_);
    observers_.tell(&Observer::block_ended, progress_.instructions);
  }

  // Runs the warp until all its lanes have exited, are at a barrier, or want to let others run.
  // Returns whether any want that.
  bool take_turn(Warp& warp) {
    warp.polls = 0;
    for (Path& path : warp.paths) {
      if (path.wait == Wait::next_turn) path.wait = Wait::nothing;
    }
    while (true) {
      while (const auto index = runnable_path(warp)) run_path(warp, *index);
      if (lanes_waiting_for(warp, Wait::barrier) == warp.alive) return false;
      Mask missing = 0;
      if (hold_meeting(warp, missing, false)) continue;
      const Mask yielding = lanes_waiting_for(warp, Wait::next_turn);
      if (let_go_ahead(warp, missing) ||
          let_go_ahead(warp, yielding != 0 ? lanes_polled_for(warp) : all_lanes)) {
        observers_.tell(&Observer::went_ahead, warp, warp.paths.back());
      } else if (yielding != 0) {
        return true;
      } else {
        hold_meeting(warp, missing, true);  // the others will never come
      }
    }
  }

  // Runs one meeting of paths that wait for each other, if all its lanes are there or if forced.
  // Otherwise adds the lanes that are awaited to `missing`.
  [[gnu::noinline]] bool hold_meeting(Warp& warp, Mask& missing, bool forced) {
    for (const Path& first : warp.paths) {
      if (first.wait != Wait::named_lanes) continue;
      steps_.clear();
      steps_.push_back(step_of(warp, first));
      const Instruction& wanted = program_.code[first.pc];
      Mask present = first.lanes;
      Mask awaited = awaited_lanes(steps_.front());
      const auto joins = [&](const Path& path) {
        return path.wait == Wait::named_lanes && (path.lanes & awaited & ~present) != 0 &&
               program_.code[path.pc].op == wanted.op && program_.code[path.pc].mode == wanted.mode;
      };
      for (auto other = warp.paths.begin();
           (other = std::find_if(warp.paths.begin(), warp.paths.end(), joins)) !=
           warp.paths.end();) {
        steps_.push_back(step_of(warp, *other));
        present |= other->lanes;
        awaited |= awaited_lanes(steps_.back());
      }
      if (forced || (awaited & ~present) == 0) {
        run_meeting(steps_, observers_);
        resume_paths(warp, Wait::named_lanes, present);
        return true;
      }
      missing |= awaited & ~present;
    }
    return false;
  }

  // False if every thread has exited.
  bool pass_barrier() {
    steps_.clear();
    for (Warp& warp : block_.warps) {
      for (const Path& path : warp.paths) {
        if (path.wait == Wait::barrier) steps_.push_back(step_of(warp, path));
      }
    }
    if (steps_.empty()) return false;
    if (trace_.is_recording()) trace_.record_barrier(steps_);
    run_barrier(steps_, observers_);
    for (Warp& warp : block_.warps) resume_paths(warp, Wait::barrier, all_lanes);
    return true;
  }

  Step step_of(Warp& warp, const Path& path) const {
    return {program_.code[path.pc], warp, path.frame, registers_of(warp, path.frame), path.lanes};
  }

  [[gnu::noinline]] void show_follower(Warp& warp, const Path& path) {
    is_followed_ = follower_->issuing(step_of(warp, path));
  }

  // Until a path reaches its meeting point, waits, or changes the warp's stack of paths.
  void run_path(Warp& warp, std::size_t index) {
    const Registers registers = registers_of(warp, warp.paths[index].frame);
    const Instruction* code = program_.code.data();
    progress_.work += work_of_an_event;
    while (true) {
      if (!warp.traced && !is_followed_ && !trace_.is_recording() &&
          index + 1 == warp.paths.size()) {
        hurry(warp, registers);
        index = warp.paths.size() - 1;
      }
      Path& path = warp.paths[index];
      if (path.pc == path.meeting_point) break;
      if (trace_.is_recording()) trace_.record(step_of(warp, path), path.pc, progress_);
      if (is_followed_) [[unlikely]] {
        show_follower(warp, path);
      }
      const Instruction& instruction = code[path.pc];
      progress_.instructions += instruction.counted ? 1 : 0;
      if (warp.traced) {
        progress_.work += work_of_an_event;
        observers_.tell(&Observer::executing, step_of(warp, path));
      }
      if (is_arithmetic(instruction.op)) {
        compute_alone(plan_.computations[path.pc], registers, path.lanes);
        ++path.pc;
      } else if (!run_step({instruction, warp, path.frame, registers, path.lanes}, index)) {
        return;
      }
    }
    drop_path(warp, index);
  }

  // Runs the arithmetic, the accesses and the branches of the top path, and of those in the same
  // call that come to be on top.
  void hurry(Warp& warp, Registers registers) {
    while (true) {
      const Mask taken = hurry_along(warp, warp.paths.back(), registers);
      const std::size_t top = warp.paths.size() - 1;
      const Path& path = warp.paths[top];
      if (taken != 0) {
        progress_.instructions += program_.code[path.pc].counted ? 1 : 0;
        split_path(warp, top, program_.code[path.pc], taken);
      } else if (path.pc == path.meeting_point && top != 0 &&
                 warp.paths[top - 1].wait == Wait::nothing &&
                 warp.paths[top - 1].frame == path.frame) {
        warp.paths.pop_back();
      } else {
        return;
      }
      progress_.work += work_of_an_event;
    }
  }

  // If it stops at a branch that splits the path, it returns the lanes that take it. Lanes that
  // only drop out, to a path that waits for them, need no split.
  Mask hurry_along(Warp& warp, Path& path, Registers registers) {
    const std::uint32_t end = path.meeting_point;
    std::uint32_t pc = path.pc;
    Mask lanes = path.lanes;
    Mask splitting = 0;
    while (pc != end) {
      const Plan::Stretch& stretch = plan_.stretches[pc];
      progress_.instructions += stretch.statements;
      pc = stretch.end;
      if (stretch.next != Plan::Next::branch) {
        if (stretch.computes) compute(&plan_.chains[stretch.first], registers, lanes);
        if (stretch.next == Plan::Next::other) break;
        if (stretch.next == Plan::Next::meeting_point) continue;
        const Instruction& next = program_.code[pc];
        progress_.instructions += next.counted ? 1 : 0;
        access({next, warp, path.frame, registers, lanes}, pc++);
        if (warp.traced) break;
        continue;
      }
      const Mask taken = lanes & compute(&plan_.chains[stretch.first], registers, lanes);
      if (warp.polls >= polls_in_a_turn || is_overworked()) [[unlikely]] {
        break;
      }
      const Instruction& next = program_.code[pc];
      const bool target_is_end = next.target == end;
      if (next.meeting_point == end && (target_is_end || pc + 1 == end)) {
        const Mask staying = target_is_end ? lanes & ~taken : taken;
        progress_.instructions += next.counted ? 1 : 0;
        if (staying == 0) {
          pc = end;
          break;
        }
        progress_.work += work_of_an_event * int{staying != lanes};
        pc = target_is_end ? pc + 1 : next.target;
        lanes = staying;
        continue;
      }
      if (taken == 0 || next.target == pc + 1) {
        ++pc;
      } else if (taken == lanes) {
        pc = next.target;
      } else {
        splitting = taken;
        break;
      }
      progress_.instructions += next.counted ? 1 : 0;
    }
    path.pc = pc;
    path.lanes = lanes;
    return splitting;
  }

  void access(const Step& step, std::uint32_t pc) {
    progress_.work += work_of_an_event + std::popcount(step.lanes) / lanes_for_one_work;
    step.warp.polls += step.instruction.strength != Strength::plain ? 1 : 0;
    memory_.access(step, pc);
  }

  // Any instruction but arithmetic. False if the path cannot simply go on.
  bool run_step(const Step& step, std::size_t index) {
    const Instruction& instruction = step.instruction;
    Warp& warp = step.warp;
    Path& path = warp.paths[index];
    switch (instruction.op) {
      case Op::branch:
        return branch(step, index);
      case Op::load:
      case Op::store:
      case Op::atomic:
        access(step, path.pc);
        break;
      case Op::load_argument:
      case Op::frame_address:
        memory_.load_fixed(step);
        break;
      case Op::active_mask:
        step.broadcast(instruction.out[0], step.lanes);
        break;
      case Op::fence:
        progress_.work += work_of_an_event;
        ++warp.polls;
        observers_.tell(&Observer::fenced, step);
        break;
      case Op::service:
        progress_.work += work_of_an_event;
        ++warp.polls;
        services_.run(step, progress_.instructions);
        break;
      case Op::shuffle:
      case Op::vote:
      case Op::match:
      case Op::sync_warp:
        progress_.work += 2 * work_of_an_event;
        if ((awaited_lanes(step) & ~step.lanes) != 0) {
          path.wait = Wait::named_lanes;
          return false;
        }
        run_meeting({&step, 1}, observers_);
        break;
      case Op::barrier:
        path.wait = Wait::barrier;
        return false;
      case Op::call:
        call(step, index);
        return false;
      case Op::exit:
        retire_lanes(warp, step.lanes);
        return false;
      case Op::print:
        progress_.work += work_of_a_print * std::popcount(step.lanes);
        run_print(step, memory_);
        break;
      case Op::assert_failed: {
        const int lane = first_lane(step.lanes);
        stop(step, Stop::Reason::assertion,
             memory_.read(warp, lane, step.registers.value(instruction.in[0], lane)));
      }
      case Op::unsupported:
        stop(step, Stop::Reason::unsupported, program_.messages[instruction.target]);
      default:
        stop(step, Stop::Reason::trap, program_.messages[instruction.target]);
    }
    ++path.pc;
    return true;
  }

  bool is_overworked() const { return progress_.instructions + progress_.work > work_limit_; }

  void check_work(const Step& step) const {
    if (is_overworked()) stop(step, Stop::Reason::endless);
  }

  bool branch(const Step& step, std::size_t index) {
    const Instruction& instruction = step.instruction;
    Path& path = step.warp.paths[index];
    const Mask taken = taken_lanes(step);
    if (taken != 0 && instruction.target <= path.pc) {
      check_work(step);
      if (step.warp.polls >= polls_in_a_turn) {
        progress_.instructions -= instruction.counted ? 1 : 0;  // it runs in the next turn
        give_up_turn(step.warp, index);
        return false;
      }
    }
    if (taken != 0 && taken != step.lanes) {
      split_path(step.warp, index, instruction, taken);
      return false;
    }
    path.pc = taken != 0 ? instruction.target : path.pc + 1;
    return true;
  }

  // The caller waits after the call, as at a meeting point, for a path that ends with the callee.
  [[gnu::noinline]] void call(const Step& step, std::size_t index) {
    check_work(step);
    Warp& warp = step.warp;
    const Function& callee = program_.functions[step.instruction.target];
    const std::uint32_t address = step.frame.local_address + step.frame.function->frame_bytes;
    // The callee writes the arguments of its own calls just beyond its frame.
    constexpr std::uint32_t room_for_arguments = 256;
    if (warp.paths.size() > most_paths ||
        address + callee.frame_bytes + room_for_arguments > warp.local.size) {
      stop(step, Stop::Reason::stack_overflow);
    }
    ++warp.paths[index].pc;
    warp.paths.push_back({callee.begin, callee.end, step.lanes,
                          enter_frame(launch_, block_, warp, callee, address)});
  }

  const Launch& launch_;
  const Program& program_;
  Services& services_;
  const Plan& plan_;
  const Observers& observers_;
  std::uint64_t work_limit_;
  Follower* follower_;
  bool is_followed_ = false;  // the running block
  Block block_;
  AddressSpace memory_;
  Trace trace_;
  std::vector<Step> steps_;
  Progress progress_;
};

}  // namespace

bool execute(const Launch& launch, DeviceMemory& memory, Services& services,
             const Observers& observers, std::uint64_t work_limit, Follower* follower) {
  observers.tell(&Observer::launch_began, launch);
  return Execution(launch, memory, services, observers, work_limit, follower).run();
}

}  // namespace parlabs::gpusim
