// Decodes loads, stores, atomics and fences.
#include "gpusim/ptx/decoder.hpp"

namespace parlabs::gpusim {
namespace {

using syntax::Operand;

Scope take_scope(Decoder& decoder) {
  return decoder.take_one_of({"cta", "gpu", "gl", "sys"}) == 0 ? Scope::block : Scope::device;
}

void emit_fence(Decoder& decoder, Scope scope) {
  decoder.emit(Op::fence).mode = static_cast<std::uint8_t>(scope);
}

// There are no caches to advise.
void take_cache_advice(Decoder& decoder) {
  while (decoder.take_one_of({"weak", "mmio", "nc", "ca", "cg", "cs", "lu", "cv", "wb", "wt",
                              "L1::evict_normal", "L1::evict_unchanged", "L1::evict_first",
                              "L1::evict_last", "L1::no_allocate", "L2::64B", "L2::128B"})) {
  }
}

// An instruction with the space, the ordering and the address that the statement gives.
Instruction access(Decoder& decoder, Op op, Type type, const Operand& address) {
  if (address.form != Operand::Form::address || !address.items.empty()) {
    throw Malformed(decoder.opcode() + " needs an address in [ ]");
  }
  Instruction instruction{.op = op, .type = type, .space = decoder.take_space()};
  instruction.size = type.bytes();
  instruction.offset = static_cast<std::int64_t>(address.value);

  if (decoder.take("volatile")) instruction.strength = Strength::is_volatile;
  const auto order = decoder.take_one_of({"relaxed", "acquire", "release", "acq_rel"});
  if (order || op == Op::atomic) instruction.strength = Strength::atomic;
  const Scope scope = take_scope(decoder);
  if (order >= 2) emit_fence(decoder, scope);
  take_cache_advice(decoder);

  const Symbol* symbol = decoder.variable(address);
  if (symbol != nullptr) {
    instruction.space = symbol->space;
  } else if (instruction.space == Space::parameter && !decoder.function().is_kernel) {
    instruction.space = Space::local;
  }
  const Operand base{.name = address.name};
  instruction.in[0] = address.name.empty()
                          ? decoder.constant(0, u64)
                          : decoder.source(base, instruction.space >= Space::shared ? u32 : u64);
  return instruction;
}

// The elements of a load or a store: one, or those of a vector.
std::vector<Operand> elements(Decoder& decoder, const Operand& written, Type type) {
  const auto vector = decoder.take_one_of({"v2", "v4"});
  std::vector<Operand> list = written.items.empty() ? std::vector{written} : written.items;
  if (list.size() != (vector ? 2U << *vector : 1U)) throw Malformed("a vector of the wrong length");
  if (list.size() * type.bytes() > 16) decoder.unsupported();
  return list;
}

void load(Decoder& decoder) {
  const Type type = decoder.take_type();
  const std::vector<Operand> to = elements(decoder, decoder.operand(0), type);
  Instruction instruction = access(decoder, Op::load, type, decoder.operand(1));
  instruction.size *= to.size();
  if (const Symbol* symbol = decoder.variable(decoder.operand(1));
      symbol != nullptr && symbol->space == Space::parameter) {
    const std::uint64_t offset = decoder.operand(1).value;
    if (offset > symbol->size || offset + instruction.size > symbol->size) {
      throw Malformed("a load beyond a parameter");
    }
    instruction.op = Op::load_argument;
    instruction.offset += static_cast<std::int64_t>(symbol->address);
  }

  if (type.bits < 32) {
    const Slot packed = decoder.temporary(instruction.size > 4 ? u64 : u32);
    for (int i = 0; i < packed.rows; ++i) instruction.out[i] = packed.word(i);
    decoder.program().code.push_back(instruction);
    return unpack(decoder, packed, to, type);
  }
  std::size_t words = 0;
  for (const Operand& element : to) {
    const Slot slot = decoder.destination(element, type);
    for (int i = 0; i < slot.rows; ++i) instruction.out[words++] = slot.word(i);
  }
  decoder.program().code.push_back(instruction);
  for (std::size_t i = 0; i < to.size() && type.bits == 32; ++i) {
    if (decoder.is_wide(to[i])) decoder.assign_extended(to[i], instruction.out[i], type);
  }
}

void store(Decoder& decoder) {
  const Type type = decoder.take_type();
  const std::vector<Operand> from = elements(decoder, decoder.operand(1), type);
  Instruction instruction = access(decoder, Op::store, type, decoder.operand(0));
  instruction.size *= from.size();
  std::size_t words = 0;
  const auto append = [&](Slot slot) {
    for (int i = 0; i < slot.rows; ++i) instruction.in[++words] = slot.word(i);
  };
  if (type.bits < 32 && from.size() > 1) {
    append(pack(decoder, from, type));
  } else {
    for (const Operand& element : from) append(decoder.source(element, type));
  }
  decoder.program().code.push_back(instruction);
}

void atomic(Decoder& decoder) {
  const std::size_t first = decoder.opcode() == "atom" ? 1 : 0;  // red returns nothing
  const bool on_halves = decoder.take("noftz");
  const Type type = on_halves ? u32.with_bits(16 << decoder.require_one_of({"f16", "f16x2"}))
                              : decoder.take_type();
  if (type.bits < 16) decoder.unsupported();
  Instruction instruction = access(decoder, Op::atomic, type, decoder.operand(first));
  instruction.mode = decoder.require_one_of(
      {"add", "min", "max", "inc", "dec", "and", "or", "xor", "exch", "cas"});
  if (on_halves) {
    if (static_cast<Atomic>(instruction.mode) != Atomic::add) decoder.unsupported();
    instruction.mode = static_cast<std::uint8_t>(Atomic::add_halves);
  }
  if (first == 1) instruction.out[0] = decoder.destination(0, type);
  instruction.in[1] = decoder.source(first + 1, type);
  if (static_cast<Atomic>(instruction.mode) == Atomic::compare_and_swap) {
    instruction.in[2] = decoder.source(first + 2, type);
  }
  decoder.program().code.push_back(instruction);
}

}  // namespace

bool decode_memory(Decoder& decoder) {
  const std::string& opcode = decoder.opcode();
  if (opcode == "ld" || opcode == "ldu") {
    load(decoder);
  } else if (opcode == "st") {
    store(decoder);
  } else if (opcode == "atom" || opcode == "red") {
    atomic(decoder);
  } else if (opcode == "membar" || opcode == "fence") {
    decoder.take_one_of({"sc", "acq_rel", "release", "acquire"});
    emit_fence(decoder, take_scope(decoder));
  } else if (opcode == "prefetch" || opcode == "prefetchu") {
    decoder.take_space();
    decoder.require_one_of({"L1", "L2"});
    decoder.operand(0);  // no address is wrong
  } else {
    return false;
  }
  return true;
}

}  // namespace parlabs::gpusim
