#include "gpusim/ptx/decode.hpp"

#include <deque>
#include <set>

#include "gpusim/ptx/analysis.hpp"
#include "gpusim/ptx/decoder.hpp"
#include "gpusim/ptx/merging.hpp"
#include "gpusim/ptx/origins.hpp"
#include "gpusim/ptx/synchronisation.hpp"

namespace parlabs::gpusim {
namespace {

using LineNumbers = std::map<std::pair<std::string, int>, std::uint16_t>;

// Gives each distinct source line its place in Program::lines; returns those places by location.
std::vector<std::uint16_t> number_lines(const syntax::Module& text, LineNumbers& numbers,
                                        Program& program) {
  std::vector<std::uint16_t> by_location;
  for (const SourceLine& line : text.locations) {
    const auto [found, is_new] = numbers.try_emplace({line.file, line.number}, numbers.size());
    if (is_new) program.lines.push_back(line);
    by_location.push_back(found->second);
  }
  if (program.lines.size() > most_lines) throw Unsupported("this many lines of device code");
  return by_location;
}

// A function of the toolkit that was not inlined gets the line of a call to it.
void lend_lines_to_callees(Program& program) {
  std::vector<bool> served(program.functions.size());
  std::vector<const Function*> callers;
  for (const Function& function : program.functions) callers.push_back(&function);
  while (!callers.empty()) {
    const Function& caller = *callers.back();
    callers.pop_back();
    for (std::uint32_t at = caller.begin; at < caller.end; ++at) {
      const Instruction& call = program.code[at];
      if (call.op != Op::call || call.line == 0 || served[call.target]) continue;
      served[call.target] = true;
      const Function& callee = *callers.emplace_back(&program.functions[call.target]);
      for (std::uint32_t inside = callee.begin; inside < callee.end; ++inside) {
        if (program.code[inside].line == 0) program.code[inside].line = call.line;
      }
    }
  }
}

void decode_unguarded(Decoder& decoder) {
  Program& program = decoder.program();
  const std::size_t start = program.code.size();
  try {
    const bool known = decode_conversion(decoder) || decode_memory(decoder) ||
                       decode_half(decoder) || decode_integer(decoder) || decode_bits(decoder) ||
                       decode_arithmetic(decoder) || decode_control(decoder) ||
                       decode_collective(decoder);
    if (!known || !decoder.all_taken()) decoder.unsupported();
  } catch (const Unsupported& construct) {
    program.code.resize(start);
    decoder.stop(Op::unsupported, construct.what());
  } catch (const Undefined& use) {
    program.code.resize(start);
    decoder.stop(Op::trap, use.what());
  }
}

// Only branches have guards: any other guarded statement gets a branch around it.
void decode_statement(Decoder& decoder, const syntax::Statement& statement, std::uint32_t index) {
  if (!statement.guard) return decode_unguarded(decoder);
  const Slot condition = decoder.source({.name = statement.guard->name}, pred);
  Instruction& branch = decoder.emit(Op::branch, {}, {}, {condition});
  const bool is_plain =
      statement.modifiers.empty() || statement.modifiers == std::vector<std::string>{"uni"};
  if (statement.opcode == "bra" && is_plain) {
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
    if (code[i].op != Op::branch) continue;
    target = target >= within_the_statement
                 ? target - within_the_statement
                 : starts[std::min<std::size_t>(target, starts.size() - 1)];
  }
}

// The names that are used as values, among which are those of the functions that have pointers.
std::set<std::string> names_as_values(std::span<const syntax::Module> texts) {
  std::set<std::string> names;
  for (const syntax::Module& text : texts) {
    for (const syntax::Variable& variable : text.variables) {
      for (const auto& pointer : variable.initial_pointers) names.insert(pointer.target.name);
    }
    for (const syntax::Function& function : text.functions) {
      for (const syntax::Statement& statement : function.statements) {
        if (statement.opcode == "call") continue;
        for (const syntax::Operand& operand : statement.operands) {
          if (!operand.name.starts_with('%')) names.insert(operand.name);
        }
      }
    }
  }
  return names;
}

// It follows from the name, so that a pointer from another module never means another function.
std::uint64_t address_of(const syntax::Function& function, std::size_t text) {
  const std::size_t owner = function.linkage == syntax::Linkage::internal ? text : 0;
  return 1ULL << 60 | ((std::hash<std::string>()(function.name) >> 16) + owner) << 4;
}

void define_symbols(std::span<const syntax::Module> texts, ModuleSymbols& symbols,
                    Program& program) {
  const std::set<std::string> values = names_as_values(texts);
  for (std::size_t text = 0; text < texts.size(); ++text) {
    for (const syntax::Variable& variable : texts[text].variables) {
      if (variable.space != Space::shared || variable.linkage == syntax::Linkage::external)
        continue;
      symbols.define(text, variable.name, variable.linkage, place_shared(program, variable));
    }
    for (const syntax::Function& source : texts[text].functions) {
      const std::uint64_t address = values.contains(source.name) ? address_of(source, text) : 0;
      symbols.define(text, source.name, source.linkage,
                     {Space::generic, address, 0, program.functions.size()});
      program.functions.push_back({.name = source.name,
                                   .is_kernel = source.is_kernel,
                                   .address = address,
                                   .most_threads = source.most_threads,
                                   .rows = temporary_rows});
    }
  }
  for (std::size_t text = 0; text < texts.size(); ++text) {
    for (const syntax::Variable& variable : texts[text].variables) {
      if (symbols.find(text, variable.name) != nullptr) continue;
      symbols.define(
          text, variable.name, syntax::Linkage::internal,
          variable.space == Space::shared
              ? place_shared(program, variable)
              : Symbol{.space = variable.space, .address = 0, .size = 0, .defined = false});
    }
  }
}

}  // namespace

Program decode(std::span<const syntax::Module> texts, ModuleSymbols& symbols) {
  Program program;
  program.shared_variables.push_back({"", 0});  // the dynamic one
  define_symbols(texts, symbols, program);

  // A call needs its callee's frame, so all are laid out first.
  std::deque<Symbols> scopes;
  for (std::size_t text = 0; text < texts.size(); ++text) {
    for (const syntax::Function& source : texts[text].functions) {
      scopes.emplace_back(source, symbols, text, program, program.functions[scopes.size()]);
    }
  }

  LineNumbers numbers;
  Decoder::Constants constants;
  std::size_t next = 0;
  for (const syntax::Module& text : texts) {
    const std::vector<std::uint16_t> lines = number_lines(text, numbers, program);
    for (const syntax::Function& source : text.functions) {
      Function& function = program.functions[next];
      decode_body(source, scopes[next++], lines, constants, program, function);
      find_meeting_points(program, function);
      merge_neighbours(program, function);
      find_printed_loads(program, function);
      drop_unused_results(program, function);
    }
  }
  lend_lines_to_callees(program);
  find_origins(program);
  study_synchronisation(program);
  return program;
}

}  // namespace parlabs::gpusim
