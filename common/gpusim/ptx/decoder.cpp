#include "gpusim/ptx/decoder.hpp"

#include <cxxabi.h>

#include <algorithm>
#include <cstdlib>
#include <memory>

#include "gpusim/ptx/out_of_scope.hpp"

namespace parlabs::gpusim {
namespace {

using Form = syntax::Operand::Form;

std::uint8_t rows_of(Type type) {
  return type.bits == 64 ? 2 : 1;
}

// The part of a register that a value of `type` takes.
Slot fitted(Slot slot, Type type, const std::string& name) {
  if (slot.rows < rows_of(type)) throw Malformed(name + " is too narrow");
  slot.rows = rows_of(type);
  return slot;
}

std::string demangled(const std::string& name) {
  const std::unique_ptr<char, void (*)(void*)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return plain && name.starts_with("_Z") ? plain.get() : name;
}

}  // namespace

Undefined::Undefined(const std::string& name)
    : std::runtime_error(
          demangled(name) +
          " is declared for the device but never defined\nCompare the declaration "
          "with the definition, and see that the definition's file is compiled too.") {}

Decoder::Decoder(const syntax::Statement& statement, Symbols& symbols, Constants& constants,
                 Program& program, Function& function)
    : statement_(statement),
      symbols_(symbols),
      constants_(constants),
      program_(program),
      function_(function),
      modifiers_(statement.modifiers.begin(), statement.modifiers.end()) {}

bool Decoder::take(std::string_view modifier) {
  const auto found = std::find(modifiers_.begin(), modifiers_.end(), modifier);
  if (found == modifiers_.end()) return false;
  modifiers_.erase(found);
  return true;
}

std::optional<std::uint8_t> Decoder::take_one_of(
    std::initializer_list<std::string_view> modifiers) {
  for (const std::string_view& modifier : modifiers) {
    if (take(modifier)) return &modifier - modifiers.begin();
  }
  return std::nullopt;
}

std::uint8_t Decoder::require_one_of(std::initializer_list<std::string_view> modifiers) {
  const auto taken = take_one_of(modifiers);
  if (!taken) unsupported();
  return *taken;
}

bool Decoder::has(std::string_view modifier) const {
  return std::find(modifiers_.begin(), modifiers_.end(), modifier) != modifiers_.end();
}

Type Decoder::take_type(bool may_be_half) {
  for (const std::string_view modifier : modifiers_) {
    const auto type = syntax::type_named(modifier);
    if (!type || (type->is_real() && type->bits < (may_be_half ? 16 : 32))) continue;
    take(modifier);
    return *type;
  }
  unsupported();
}

Space Decoder::take_space() {
  for (const std::string_view modifier : modifiers_) {
    if (const auto space = syntax::space_named(modifier)) {
      take(modifier);
      return *space;
    }
  }
  return Space::generic;
}

void Decoder::unsupported() const {
  std::string name = "the PTX instruction " + statement_.opcode;
  for (const std::string& modifier : statement_.modifiers) name += "." + modifier;
  throw Unsupported(out_of_scope(statement_.opcode).value_or(name));
}

const syntax::Operand& Decoder::operand(std::size_t index) const {
  if (index >= operand_count()) throw Malformed(opcode() + " lacks an operand");
  operands_read_ = std::max(operands_read_, index + 1);
  return statement_.operands[index];
}

const Symbol* Decoder::variable(const Operand& named) const {
  return symbols_.find_variable(named.name, statement_.scope);
}

const syntax::Label& Decoder::label(const std::string& name) const {
  return symbols_.label(name, statement_.scope);
}

Slot Decoder::source(const Operand& from, Type type) {
  if (from.form == Form::list || from.form == Form::address) {
    throw Malformed(opcode() + " needs a register or a number");
  }
  if (from.form != Form::name) return constant(from.bits_as(type), type);
  if (const Symbol* symbol = variable(from)) {
    if (!symbol->defined) throw Undefined(from.name);
    return address_of(*symbol, from.value, type);
  }
  if (from.value != 0) unsupported();
  if (const auto named = symbols_.find_register(from.name, statement_.scope)) {
    const Slot slot = fitted(*named, type, from.name);
    return from.negated ? compute(Op::bit_xor, pred, {slot, constant(~0U)}) : slot;
  }
  return fitted(special_register(from.name), type, from.name);
}

Slot Decoder::special_register(const std::string& name) {
  const auto* special = std::find(special_names.begin(), special_names.end(), name);
  if (special != special_names.end()) {
    return {static_cast<std::uint32_t>(special - special_names.begin()), Bank::special, 1};
  }
  if (name == "WARP_SZ" || name == "%nwarpid") return constant(warp_size, u64);
  symbols_.reads_grid_workspace |= name == "%envreg1";
  if (name.starts_with("%envreg") || name.starts_with("%pm")) return constant(0, u64);
  static const std::map<std::string_view, Service> served = {
      {"%clock", Service::clock},          {"%clock_hi", Service::clock},
      {"%clock64", Service::clock},        {"%globaltimer", Service::clock},
      {"%globaltimer_lo", Service::clock}, {"%globaltimer_hi", Service::clock},
      {"%gridid", Service::launch_number}, {"%total_smem_size", Service::shared_bytes},
      {"%smid", Service::multiprocessor},  {"%nsmid", Service::multiprocessors}};
  const auto found = served.find(name);
  if (found == served.end()) {
    throw Unsupported((name[0] == '%' ? "the register " : "the operand ") + name);
  }
  const Slot value = request(found->second, temporary(u64));
  return name.ends_with("_hi") ? value.word(1) : value;
}

Slot Decoder::address_of(const Symbol& symbol, std::uint64_t offset, Type type) {
  if (symbol.space == Space::shared) {
    function_.shared_variables.push_back(symbol.address / shared_spacing - 1);
  }
  if (symbol.space == Space::parameter) {
    return constant(parameter_address(symbol.address) + offset, type);
  }
  if (symbol.space != Space::local) return constant(symbol.address + offset, type);
  const Slot address = temporary(u64);
  Instruction& instruction = emit(Op::frame_address, u64, address);
  instruction.offset = symbol.address + offset;
  instruction.target = symbol.is_depot && offset == 0 ? symbol.size : 0;
  return fitted(address, type, "an address");
}

Slot Decoder::destination(const Operand& to, Type type) {
  if (to.name == "_") return temporary(type);
  const auto named = symbols_.find_register(to.name, statement_.scope);
  if (to.form != Form::name || !named) throw Malformed(opcode() + " needs a register to write");
  return fitted(*named, type, to.name);
}

std::pair<Slot, Slot> Decoder::destinations(Type first, Type second) {
  const Operand& to = operand(0);
  if (to.items.size() != 2) return {destination(to, first), {}};
  return {destination(to.items[0], first), destination(to.items[1], second)};
}

bool Decoder::is_wide(const Operand& to) {
  return symbols_.find_register(to.name, statement_.scope).value_or(Slot{}).rows == 2;
}

Slot Decoder::constant(std::uint64_t bits, Type type) {
  const auto [found, is_new] = constants_.try_emplace(bits, program_.constants.size());
  if (is_new) {
    program_.constants.emplace_back().fill(bits);
    program_.constants.emplace_back().fill(bits >> 32);
  }
  return {found->second, Bank::constants, rows_of(type)};
}

Slot Decoder::temporary(Type type) {
  const Slot slot{temporaries_, Bank::frame, rows_of(type)};
  temporaries_ += slot.rows;
  if (temporaries_ > temporary_rows) unsupported();
  return slot;
}

Instruction& Decoder::emit(Op op, Type type, Slot out, std::initializer_list<Slot> in) {
  Instruction instruction{.op = op, .type = type, .source_type = type, .out = {out}};
  std::copy(in.begin(), in.end(), instruction.in.begin());
  return program_.code.emplace_back(instruction);
}

Slot Decoder::compute(Op op, Type type, std::initializer_list<Slot> in) {
  const Slot out = temporary(type);
  emit(op, type, out, in);
  return out;
}

Slot Decoder::compare(std::uint8_t relations, Type type, Slot a, Slot b) {
  const Slot out = temporary(pred);
  emit(Op::compare, type.promoted(), out, {a, b}).mode = relations;
  return out;
}

Slot Decoder::apply(LibraryFunction function, Slot out, std::initializer_list<Slot> in) {
  emit(Op::library_call, out.rows == 2 ? u64 : u32, out, in).library = function;
  return out;
}

Slot Decoder::request(Service service, Slot out, std::initializer_list<Slot> in) {
  emit(Op::service, out.rows == 2 ? u64 : u32, out, in).mode = static_cast<std::uint8_t>(service);
  return out;
}

void Decoder::stop(Op op, const std::string& message) {
  emit(op).target = program_.messages.size();
  program_.messages.push_back(message);
}

Slot Decoder::extended(Slot value, Type type) {
  if (type.bits >= 32) return value;
  return compute(Op::extract_bits, type.with_bits(32), {value, constant(0), constant(type.bits)});
}

void Decoder::assign_extended(const Operand& to, Slot value, Type type) {
  const Type from = type.promoted();
  const Type full = is_wide(to) ? type.with_bits(64) : from;
  emit(Op::convert, full, destination(to, full), {extended(value, type)}).source_type = from;
}

}  // namespace parlabs::gpusim
