#include "gpusim/ptx/synchronisation.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace parlabs::gpusim {
namespace {

bool writes(const Instruction& instruction) {
  return instruction.op == Op::store || instruction.op == Op::atomic || instruction.op == Op::call;
}

void find_reading_phases(Program& program, const Function& function) {
  // By instruction: whether shared memory can be written from there on, before the next barrier.
  std::vector<bool> can_write(function.end - function.begin + 1);
  can_write.back() = true;  // the caller may
  for (bool changed = true; changed;) {
    changed = false;
    for (std::size_t at = can_write.size() - 1; at-- > 0;) {
      Instruction& instruction = program.code[function.begin + at];
      bool can = can_write[at + 1];
      if (instruction.op == Op::barrier) instruction.only_reads_follow = !can;
      if (instruction.op == Op::barrier || instruction.op == Op::exit) continue;
      if (instruction.op == Op::branch) {
        can =
            (can && instruction.in[0].rows != 0) || can_write[instruction.target - function.begin];
      }
      can |= writes(instruction) &&
             (instruction.space == Space::shared || instruction.space == Space::generic);
      changed |= can != can_write[at];
      can_write[at] = can;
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

bool orders_some(const Instruction& instruction) {
  const Op op = instruction.op;
  return (op >= Op::fence && op <= Op::sync_warp) || op == Op::service || op == Op::call;
}

}  // namespace

void study_synchronisation(Program& program) {
  for (Function& function : program.functions) {
    find_reading_phases(program, function);
    for (std::uint32_t pc = function.begin; pc < function.end; ++pc) {
      function.orders_some |= orders_some(program.code[pc]);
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
