#include "gpusim/ptx/synchronisation.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace parlabs::gpusim {
namespace {

bool writes(const Instruction& instruction) {
  return instruction.op == Op::store || instruction.op == Op::atomic || instruction.op == Op::call;
}

using Uses = std::uint8_t;  // of shared memory
constexpr Uses loads = 1;
constexpr Uses updates = 2;
constexpr Uses any_use = loads | updates;

Uses uses_of(const Instruction& instruction) {
  if (instruction.space != Space::shared && instruction.space != Space::generic) return 0;
  if (instruction.op == Op::load) return loads;
  return instruction.op == Op::atomic ? updates : writes(instruction) ? any_use : 0;
}

void find_safe_phases(Program& program, const Function& function) {
  // By instruction: what can happen from there on, before the next barrier.
  std::vector<Uses> ahead(function.end - function.begin + 1);
  ahead.back() = any_use;  // in the caller
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t at = ahead.size() - 1; at-- > 0;) {
      Instruction& instruction = program.code[function.begin + at];
      Uses uses = ahead[at + 1];
      if (instruction.op == Op::barrier) instruction.begins_safe_phase = uses != any_use;
      if (instruction.op == Op::barrier || instruction.op == Op::exit) continue;
      if (instruction.op == Op::branch) {
        uses =
            (instruction.in[0].rows != 0 ? uses : 0) | ahead[instruction.target - function.begin];
      }
      uses |= uses_of(instruction);
      changed |= uses != ahead[at];
      ahead[at] = uses;
    }
  }
}

bool is_volatile_load(const Instruction& instruction) {
  return instruction.op == Op::load && instruction.strength == Strength::is_volatile;
}

// The lines on which a loop reads the same volatile word again and again, and stores nothing.
void find_spinning_lines(std::span<const Instruction> code, std::set<std::uint16_t>& lines) {
  constexpr std::size_t longest = 256;  // keeps the search linear
  for (std::size_t end = 0; end < code.size(); ++end) {
    const std::size_t begin = code[end].target;
    if (code[end].op != Op::branch || begin > end || end - begin > longest) continue;
    const auto loop = code.subspan(begin, end - begin);
    if (std::ranges::any_of(loop, writes)) continue;
    for (const Instruction& load : loop) {
      const auto moves_on = [&load](const Instruction& other) {
        return other.out[0].rows != 0 && load.in[0].bank == Bank::frame &&
               other.out[0].row == load.in[0].row;
      };
      if (is_volatile_load(load) && std::ranges::none_of(loop, moves_on)) lines.insert(load.line);
    }
  }
}

}  // namespace

void study_synchronisation(Program& program) {
  for (Function& function : program.functions) {
    find_safe_phases(program, function);
    for (std::uint32_t pc = function.begin; pc < function.end; ++pc) {
      const Op op = program.code[pc].op;
      function.has_fences |= op == Op::fence || op == Op::service || op == Op::call;
      function.orders_some |= function.has_fences || (op >= Op::shuffle && op <= Op::sync_warp);
    }
  }
  // By line, because compilers copy a loop's first round to before the loop.
  std::set<std::uint16_t> lines;
  find_spinning_lines(program.code, lines);
  for (Instruction& instruction : program.code) {
    instruction.spins = is_volatile_load(instruction) && lines.contains(instruction.line);
  }
}

}  // namespace parlabs::gpusim
