// What the families of instructions decode with: one statement's modifiers and operands, and a
// place to emit instructions.
#pragma once

#include <initializer_list>
#include <map>
#include <optional>
#include <string_view>

#include "gpusim/ptx/symbols.hpp"

namespace parlabs::gpusim {

// The rows at the start of each frame, for values that live within one statement.
inline constexpr std::uint32_t temporary_rows = 16;

// While branches still name statements: what marks the place of an instruction instead, and the
// target of a return.
inline constexpr std::uint32_t within_the_statement = 1U << 31;
inline constexpr std::uint32_t past_the_last_statement = within_the_statement - 1;

// A statement names a function or a variable that no text defines.
struct Undefined : std::runtime_error {
  explicit Undefined(const std::string& name);
};

class Decoder {
 public:
  using Operand = syntax::Operand;
  using Constants = std::map<std::uint64_t, std::uint32_t>;  // the row of each value

  Decoder(const syntax::Statement& statement, Symbols& symbols, Constants& constants,
          Program& program, Function& function);

  const std::string& opcode() const { return statement_.opcode; }
  Program& program() const { return program_; }
  Function& function() const { return function_; }

  // A family takes each modifier that it honours. If any is left, or an operand, the statement is
  // unsupported.
  bool take(std::string_view modifier);
  std::optional<std::uint8_t> take_one_of(std::initializer_list<std::string_view> modifiers);
  std::uint8_t require_one_of(std::initializer_list<std::string_view> modifiers);
  bool has(std::string_view modifier) const;
  std::string_view last_modifier() const { return modifiers_.back(); }
  Type take_type(bool may_be_half = false);
  Space take_space();
  bool all_taken() const { return modifiers_.empty() && operands_read_ == operand_count(); }
  [[noreturn]] void unsupported() const;

  std::size_t operand_count() const { return statement_.operands.size(); }
  const Operand& operand(std::size_t index) const;
  const Symbol* variable(const Operand& named) const;
  const syntax::Label& label(const std::string& name) const;

  Slot source(const Operand& from, Type type);
  Slot source(std::size_t index, Type type) { return source(operand(index), type); }
  Slot destination(const Operand& to, Type type);
  Slot destination(std::size_t index, Type type) { return destination(operand(index), type); }
  // The two halves of "a|b". The second has no rows if there is only "a".
  std::pair<Slot, Slot> destinations(Type first, Type second);
  // Whether a destination is a 64-bit register, whatever the statement's type.
  bool is_wide(const Operand& to);
  Slot constant(std::uint64_t bits, Type type = u32);
  Slot temporary(Type type);
  Slot carry_flag() { return symbols_.carry_flag(); }
  bool reads_grid_workspace() const { return symbols_.reads_grid_workspace; }

  // The reference lasts until the next instruction is emitted.
  Instruction& emit(Op op, Type type = {}, Slot out = {}, std::initializer_list<Slot> in = {});
  // Emits into a temporary, and returns it.
  Slot compute(Op op, Type type, std::initializer_list<Slot> in);
  // Whether a and b are in one of the Relations, into a temporary.
  Slot compare(std::uint8_t relations, Type type, Slot a, Slot b);
  // Each returns `out`.
  Slot apply(LibraryFunction function, Slot out, std::initializer_list<Slot> in);
  Slot request(Service service, Slot out = {}, std::initializer_list<Slot> in = {});
  // Op::trap or Op::unsupported.
  void stop(Op op, const std::string& message);
  // The target for a branch to the instruction that is emitted next.
  std::uint32_t here() const { return within_the_statement + program_.code.size(); }
  // An 8- or 16-bit integer, extended to 32 bits by its sign or with zeros.
  Slot extended(Slot value, Type type);
  Slot extended_source(std::size_t index, Type type) { return extended(source(index, type), type); }
  // Writes an integer of `type` to a register that may be wider.
  void assign_extended(const Operand& to, Slot value, Type type);

 private:
  Slot address_of(const Symbol& symbol, std::uint64_t offset, Type type);
  Slot special_register(const std::string& name);

  const syntax::Statement& statement_;
  Symbols& symbols_;
  Constants& constants_;
  Program& program_;
  Function& function_;
  std::vector<std::string_view> modifiers_;
  mutable std::size_t operands_read_ = 0;
  std::uint32_t temporaries_ = 0;
};

// Each returns false if the opcode is not of its family.
bool decode_arithmetic(Decoder& decoder);
bool decode_integer(Decoder& decoder);
bool decode_bits(Decoder& decoder);
bool decode_half(Decoder& decoder);
bool decode_conversion(Decoder& decoder);
bool decode_memory(Decoder& decoder);
bool decode_control(Decoder& decoder);
bool decode_collective(Decoder& decoder);

void decode_call(Decoder& decoder);

// The Relations for which a comparison's modifier holds.
std::uint8_t take_relations(Decoder& decoder);

// Between a value of up to 64 bits and its pieces of up to 32, lowest first.
Slot pack(Decoder& decoder, const std::vector<syntax::Operand>& pieces, Type piece);
void unpack(Decoder& decoder, Slot whole, const std::vector<syntax::Operand>& pieces, Type piece);

// Takes .rn, .rz, .rm or .rp, .ftz and .sat, and emits `instruction` with what they ask for.
void emit_real(Decoder& decoder, Instruction instruction);

}  // namespace parlabs::gpusim
