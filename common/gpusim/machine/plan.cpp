#include "gpusim/machine/plan.hpp"

#include <algorithm>

namespace parlabs::gpusim {
namespace {

// A warp keeps its registers from block to block. So a register that has one writer, whose
// operands never change, already holds its value.
std::vector<std::uint32_t> find_invariants(const Program& program, const Function& kernel) {
  std::vector<int> writers(kernel.rows + 1);
  for (std::uint32_t pc = kernel.begin; pc < kernel.end; ++pc) {
    for (const Slot out : program.code[pc].out) {
      for (int i = 0; i < out.rows; ++i) ++writers[out.row + i];
    }
  }
  std::vector<bool> is_fixed(kernel.rows + 1);
  const auto never_changes = [&](Slot in) {
    if (in.rows == 0 || in.bank == Bank::constants) return true;
    if (in.bank == Bank::special) return in.row < block_index_row || in.row > block_index_row + 2;
    return is_fixed[in.row] && is_fixed[in.row + in.rows - 1];
  };
  const auto has_one_writer = [&](Slot out) {
    return out.rows == 0 || writers[out.row] + writers[out.row + out.rows - 1] == 2;
  };

  std::vector<std::uint32_t> found;
  for (std::uint32_t pc = kernel.begin; pc < kernel.end; ++pc) {
    const Instruction& instruction = program.code[pc];
    const bool is_pure = instruction.op <= Op::library_call || instruction.op == Op::load_argument;
    const bool is_rounded_otherwise = pc > 0 && program.code[pc - 1].op == Op::set_rounding;
    if (!is_pure || is_rounded_otherwise || !std::ranges::all_of(instruction.in, never_changes) ||
        !std::ranges::all_of(instruction.out, has_one_writer)) {
      continue;
    }
    found.push_back(pc);
    for (const Slot out : instruction.out) std::fill_n(is_fixed.begin() + out.row, out.rows, true);
  }
  return found;
}

void find_stretches(const Program& program, Plan& plan) {
  const auto size = static_cast<std::uint32_t>(program.code.size());
  std::vector<bool> is_invariant(size);
  for (const std::vector<std::uint32_t>& invariants : plan.invariants) {
    for (const std::uint32_t pc : invariants) is_invariant[pc] = true;
  }
  std::vector<bool> ends_a_path(size + 1);
  for (const Function& function : program.functions) ends_a_path[function.end] = true;
  for (std::uint32_t pc = 0; pc < size; ++pc) {
    if (program.code[pc].op == Op::branch) ends_a_path[program.code[pc].meeting_point] = true;
    const auto first = static_cast<std::uint32_t>(plan.computations.size());
    if (plan.arithmetic[pc] != nullptr && !is_invariant[pc]) {
      plan.computations.push_back({plan.arithmetic[pc], pc});
    }
    plan.stretches.push_back({pc, 0, first, static_cast<std::uint32_t>(plan.computations.size())});
  }
  for (std::uint32_t pc = size; pc-- > 0;) {
    if (plan.arithmetic[pc] == nullptr && !is_invariant[pc]) continue;
    Plan::Stretch& stretch = plan.stretches[pc];
    stretch.end = pc + 1;
    if (!ends_a_path[pc + 1]) {
      const Plan::Stretch& rest = plan.stretches[pc + 1];
      stretch = {rest.end, rest.statements, stretch.first, rest.last};
    }
    stretch.statements += program.code[pc].counted ? 1 : 0;
  }
}

}  // namespace

Plan make_plan(const Program& program) {
  Plan plan;
  for (const Instruction& instruction : program.code) {
    const bool computes = is_arithmetic(instruction.op);
    plan.arithmetic.push_back(computes ? arithmetic_for(instruction) : nullptr);
    if (computes && plan.arithmetic.back() == nullptr) {
      throw Malformed("an instruction has a type that it cannot have");
    }
  }
  for (const Function& function : program.functions) {
    plan.invariants.emplace_back();
    if (function.is_kernel) plan.invariants.back() = find_invariants(program, function);
  }
  find_stretches(program, plan);
  return plan;
}

}  // namespace parlabs::gpusim
