#include "gpusim/machine/trace.hpp"

#include "gpusim/machine/block.hpp"
#include "gpusim/machine/collectives.hpp"
#include "gpusim/machine/paths.hpp"

namespace parlabs::gpusim {
namespace {

constexpr std::uint64_t fewest_blocks = 4;
constexpr std::size_t most_instructions = 1 << 16;
constexpr std::size_t most_checkpoints = 1 << 12;
constexpr std::size_t most_shapes = 1 << 10;

bool is_meeting(Op op) {
  return op >= Op::shuffle && op <= Op::sync_warp;
}

// The lanes that take a branch, or that a meeting has to wait for.
Mask outcome_of(const Step& step) {
  if (step.instruction.op == Op::branch) return taken_lanes(step);
  return is_meeting(step.instruction.op) ? awaited_lanes(step) & ~step.lanes : 0;
}

}  // namespace

Trace::Trace(const Launch& launch, Block& block, AddressSpace& memory, const Observers& observers)
    : launch_(launch),
      block_(block),
      memory_(memory),
      observers_(observers),
      // A call would move the registers.
      wants_recording_(launch.grid.count() >= fewest_blocks && launch.kernel.callees.empty()) {
  for (Warp& warp : block.warps) {
    registers_.push_back(registers_of(warp, {&launch.kernel}, launch.module.program));
  }
}

bool Trace::replay(Progress& progress) {
  if (wants_recording_) begin_recording();
  if (entries_.empty()) return false;
  const Entry& last = vectorized<run>(*this);
  const Checkpoint& checkpoint = checkpoints_[last.detail];
  progress = checkpoint.progress;
  if (last.kind == Kind::end && is_whole_) return true;
  restore(checkpoint);
  // The recorded block may be the odd one. Each new try waits twice as long as the last.
  wants_recording_ = last.kind != Kind::end && std::has_single_bit(++departures_);
  return false;
}

// Returns the entry at which the block leaves the trace.
const Trace::Entry& Trace::run(Trace& self) {
  const Instruction* code = self.launch_.module.program.code.data();
  const Arithmetic* arithmetic = self.launch_.module.plan.arithmetic.data();
  const Frame frame{&self.launch_.kernel};
  for (const Entry* next = self.entries_.data();; ++next) {
    const auto [kind, index, lanes, pc, detail] = *next;
    Warp& warp = self.block_.warps[index];
    if (kind == Kind::compute && !warp.traced) {
      arithmetic[pc](code[pc], self.registers_[index], lanes);
      continue;
    }
    if (kind == Kind::barrier) {
      run_barrier(self.barriers_[detail], self.observers_);
      continue;
    }
    const Step step{code[pc], warp, frame, self.registers_[index], lanes};
    if (kind == Kind::end || ((kind == Kind::branch || kind == Kind::meeting) &&
                              outcome_of(step) != self.checkpoints_[detail].outcome)) {
      return *next;
    }
    if (warp.traced) self.observers_.tell(&Observer::executing, step);
    // clang-format off
    switch (kind) {
      case Kind::compute: arithmetic[pc](step.instruction, step.registers, lanes); break;
      case Kind::access: self.memory_.access(step, pc); break;
      case Kind::located_access: self.memory_.access(step, self.located_[detail]); break;
      case Kind::load_argument: self.memory_.load_argument(step); break;
      case Kind::meeting: run_meeting({&step, 1}, self.observers_); break;
      case Kind::exit: warp.alive &= ~lanes; break;
      default: break;
    }
    // clang-format on
  }
}

void Trace::restore(const Checkpoint& checkpoint) {
  const Module& module = launch_.module;
  for (const Entry& entry : std::span(steady_).first(checkpoint.steady_end)) {
    module.plan.arithmetic[entry.pc](module.program.code[entry.pc], registers_[entry.warp],
                                     entry.lanes);
  }
  for (const auto& [warp, paths] : std::span(stacks_).first(checkpoint.stacks_end)) {
    block_.warps[warp].paths = paths;
  }
}

void Trace::begin_recording() {
  entries_.clear();
  checkpoints_.clear();
  located_.clear();
  shapes_.clear();
  barriers_.clear();
  steady_.clear();
  stacks_.clear();
  last_stacks_.clear();
  for (const Warp& warp : block_.warps) last_stacks_.push_back(warp.paths);
  recorded_ = 0;
  wants_recording_ = is_whole_ = false;
  is_recording_ = true;
}

void Trace::record(const Step& step, std::uint32_t pc, const Progress& progress) {
  const Op op = step.instruction.op;
  const Steadiness steadiness = launch_.module.plan.steadiness[pc];
  const bool is_full = ++recorded_ > most_instructions || checkpoints_.size() == most_checkpoints ||
                       shapes_.size() == most_shapes;
  // Not in arithmetic, where another rounding may be in force.
  if (!is_arithmetic(op) && (is_full || step.warp.polls >= polls_in_a_turn)) {
    return end_before(step, pc, progress);
  }
  if (steadiness == Steadiness::invariant) return;
  if (is_arithmetic(op)) {
    if (steadiness != Steadiness::steers) add(Kind::compute, step, pc);
    if (steadiness == Steadiness::varies) return;
    steady_.push_back({Kind::compute, static_cast<std::uint8_t>(step.warp.index), step.lanes, pc});
  } else if (op == Op::branch) {
    if (steadiness == Steadiness::varies) add_checkpoint(Kind::branch, step, pc, progress);
  } else if (op >= Op::load && op <= Op::atomic) {
    if (steadiness == Steadiness::varies) return add(Kind::access, step, pc);
    std::optional<Located> located = memory_.locate_all(step);
    if (!located) return end_before(step, pc, progress);
    located->shape = &shapes_.try_emplace(located->shape->number, *located->shape).first->second;
    add(Kind::located_access, step, pc, located_.size());
    located_.push_back(*located);
  } else if (is_meeting(op) && outcome_of(step) == 0) {
    add_checkpoint(Kind::meeting, step, pc, progress);
  } else if (op == Op::barrier && step.lanes == step.warp.alive) {
    if (step.instruction.in[0].rows != 0) add(Kind::tally, step, pc);
  } else if (op == Op::exit || op == Op::load_argument) {
    add(op == Op::exit ? Kind::exit : Kind::load_argument, step, pc);
  } else {
    end_before(step, pc, progress);  // it is rare, or makes lanes wait for each other
  }
}

void Trace::record_barrier(std::span<const Step> steps) {
  add(Kind::barrier, steps.front(), 0, barriers_.size());
  barriers_.emplace_back(steps.begin(), steps.end());
}

void Trace::record_end(const Progress& progress) {
  const Instruction& last = launch_.module.program.code[launch_.kernel.end - 1];
  end_before({last, block_.warps.front(), {}, {}, 0}, launch_.kernel.end - 1, progress);
  is_whole_ = true;
}

void Trace::add(Kind kind, const Step& step, std::uint32_t pc, std::size_t detail) {
  entries_.push_back({kind, static_cast<std::uint8_t>(step.warp.index), step.lanes, pc,
                      static_cast<std::uint32_t>(detail)});
}

void Trace::add_checkpoint(Kind kind, const Step& step, std::uint32_t pc,
                           const Progress& progress) {
  for (const Warp& warp : block_.warps) {
    if (warp.paths == last_stacks_[warp.index]) continue;
    last_stacks_[warp.index] = warp.paths;
    stacks_.push_back({warp.index, warp.paths});
  }
  add(kind, step, pc, checkpoints_.size());
  checkpoints_.push_back({outcome_of(step), progress, steady_.size(), stacks_.size()});
}

void Trace::end_before(const Step& step, std::uint32_t pc, const Progress& progress) {
  add_checkpoint(Kind::end, step, pc, progress);
  is_recording_ = false;
}

}  // namespace parlabs::gpusim
