#include "gpusim/ptx/decode.hpp"

#include <deque>

#include "gpusim/ptx/analysis.hpp"
#include "gpusim/ptx/decoder.hpp"
#include "gpusim/ptx/merging.hpp"

namespace parlabs::gpusim {
namespace {

// Gives each distinct source line its place in Program::lines; returns those places by location.
std::vector<std::uint16_t> number_lines(const syntax::Module& module, Program& program) {
  std::map<std::pair<std::string, int>, std::uint16_t> numbers;
  std::vector<std::uint16_t> by_location;
  for (const SourceLine& line : module.locations) {
    const auto [found, is_new] = numbers.try_emplace({line.file, line.number}, numbers.size());
    if (is_new) program.lines.push_back(line);
    by_location.push_back(found->second);
  }
  if (program.lines.size() > most_lines) throw Unsupported("this many lines of device code");
  return by_location;
}

void decode_unguarded(Decoder& decoder) {
  Program& program = decoder.program();
  const std::size_t start = program.code.size();
  try {
    const bool known = decode_conversion(decoder) || decode_memory(decoder) ||
                       decode_arithmetic(decoder) || decode_control(decoder) ||
                       decode_collective(decoder);
    if (!known || !decoder.all_taken()) decoder.unsupported();
  } catch (const Unsupported& construct) {
    program.code.resize(start);
    decoder.emit(Op::unsupported).target = program.unsupported.size();
    program.unsupported.emplace_back(construct.what());
  }
}

// Only branches have guards: any other guarded statement gets a branch around it.
void decode_statement(Decoder& decoder, const syntax::Statement& statement, std::uint32_t index) {
  if (!statement.guard) return decode_unguarded(decoder);
  const Slot condition = decoder.source({.name = statement.guard->name}, pred);
  Instruction& branch = decoder.emit(Op::branch, {}, {}, {condition});
  if (statement.opcode == "bra") {
    branch.inverted = statement.guard->negated;
    branch.target = decoder.label(decoder.operand(0).name).statement;
  } else {
    branch.inverted = !statement.guard->negated;
    branch.target = index + 1;
    decode_unguarded(decoder);
  }
}

void decode_body(const syntax::Function& source, Symbols& symbols,
                 const std::vector<std::uint16_t>& lines, Decoder::Constants& constants,
                 Program& program, Function& function) {
  std::vector<Instruction>& code = program.code;
  function.begin = code.size();
  std::vector<std::uint32_t> starts;
  for (const syntax::Statement& statement : source.statements) {
    starts.push_back(code.size());
    Decoder decoder(statement, symbols, constants, program, function);
    decode_statement(decoder, statement, starts.size() - 1);
    for (std::size_t i = starts.back(); i < code.size(); ++i) {
      code[i].counted = i == starts.back();
      code[i].line = lines[statement.location];
    }
  }
  starts.push_back(code.size());
  if (function.is_kernel) code.push_back({.op = Op::exit});
  function.end = code.size();
  for (std::size_t i = function.begin; i < function.end; ++i) {
    std::uint32_t& target = code[i].target;
    if (code[i].op == Op::branch) target = starts[std::min<std::size_t>(target, starts.size() - 1)];
  }
}

}  // namespace

Program decode(const syntax::Module& module, const Addresses& addresses) {
  Program program;
  program.shared_variables.push_back({"", 0});  // the dynamic one
  ModuleSymbols outer;
  for (const syntax::Variable& variable : module.variables) {
    if (variable.space == Space::shared) {
      outer[variable.name] = place_shared(program, variable);
    } else if (const auto placed = addresses.find(variable.name); placed != addresses.end()) {
      outer[variable.name] = {variable.space, placed->second, variable.size};
    }
  }

  // A call needs its callee's frame, so all are laid out first.
  program.functions.reserve(module.functions.size());
  std::deque<Symbols> symbols;
  for (const syntax::Function& source : module.functions) {
    program.functions.push_back({.name = source.name,
                                 .is_kernel = source.is_kernel,
                                 .most_threads = source.most_threads,
                                 .rows = temporary_rows});
    symbols.emplace_back(source, outer, program, program.functions.back());
  }

  const std::vector<std::uint16_t> lines = number_lines(module, program);
  Decoder::Constants constants;
  for (std::size_t i = 0; i < module.functions.size(); ++i) {
    Function& function = program.functions[i];
    decode_body(module.functions[i], symbols[i], lines, constants, program, function);
    find_meeting_points(program, function);
    merge_neighbours(program, function);
    find_printed_loads(program, function);
    drop_unused_results(program, function);
  }
  return program;
}

}  // namespace parlabs::gpusim
