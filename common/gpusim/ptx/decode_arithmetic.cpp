// Decodes integer and floating-point arithmetic, logic, bit operations, comparisons and selections.
#include <cfenv>

#include "gpusim/ptx/decoder.hpp"
#include "gpusim/ptx/library.hpp"

namespace parlabs::gpusim {
namespace {

// An opcode whose operands all have its type.
struct Plain {
  Op op;
  std::size_t sources;
  bool reads_upper_bits = false;  // so a 16-bit operand must be extended first
};

const std::map<std::string_view, Plain> plain_opcodes = {
    {"add", {Op::add, 2}},
    {"sub", {Op::subtract, 2}},
    {"mul", {Op::multiply, 2}},
    {"mad", {Op::multiply_add, 3}},
    {"fma", {Op::multiply_add, 3}},
    {"div", {Op::divide, 2, true}},
    {"rem", {Op::remainder, 2, true}},
    {"abs", {Op::absolute, 1, true}},
    {"neg", {Op::negate, 1}},
    {"min", {Op::minimum, 2, true}},
    {"max", {Op::maximum, 2, true}},
    {"and", {Op::bit_and, 2}},
    {"or", {Op::bit_or, 2}},
    {"xor", {Op::bit_xor, 2}},
    {"brev", {Op::reverse_bits, 1}},
    {"prmt", {Op::permute_bytes, 3}},
    {"copysign", {Op::copy_sign, 2}},
    {"sqrt", {Op::square_root, 1}},
};

Slot extended_source(Decoder& decoder, std::size_t index, Type type) {
  return decoder.extended(decoder.source(index, type), type);
}

Slot number(Decoder& decoder, std::int64_t value, Type type) {
  const syntax::Operand written{.form = syntax::Operand::Form::integer,
                                .value = static_cast<std::uint64_t>(value)};
  return decoder.source(written, type);
}

void plain(Decoder& decoder, Type type, const Plain& opcode) {
  Instruction instruction{.op = opcode.op, .type = type.promoted(), .source_type = type};
  instruction.out[0] = decoder.destination(0, type);
  for (std::size_t i = 0; i < opcode.sources; ++i) {
    instruction.in[i] = opcode.reads_upper_bits ? extended_source(decoder, i + 1, type)
                                                : decoder.source(i + 1, type);
  }
  if (type.is_real()) return emit_real(decoder, instruction);
  decoder.program().code.push_back(instruction);
}

void integer_multiply(Decoder& decoder, Type type) {
  enum Half { low, high, wide };
  const std::uint8_t half = decoder.require_one_of({"lo", "hi", "wide"});
  const bool adds = decoder.opcode().starts_with("mad");
  const bool is_24_bit = decoder.opcode().ends_with("24");
  if (half == low && !is_24_bit) return plain(decoder, type, plain_opcodes.at(decoder.opcode()));
  if ((is_24_bit && half != low) || (half == wide && type.bits == 64)) decoder.unsupported();

  const Type factor = is_24_bit ? type.with_bits(24) : type;
  const Slot a = extended_source(decoder, 1, factor);
  const Slot b = extended_source(decoder, 2, factor);
  const Type result = type.with_bits(half == wide ? 2 * type.bits : type.bits).promoted();
  const Slot out = decoder.destination(0, result);
  const Slot product = adds ? decoder.temporary(result) : out;
  if (factor.bits >= 32) {
    decoder.emit(half == high ? Op::multiply_high : Op::multiply_wide, type, product, {a, b});
  } else {
    decoder.emit(Op::multiply, result, product, {a, b});
    if (half == high) decoder.emit(Op::shift_right, u32, product, {product, decoder.constant(16)});
  }
  if (adds) decoder.emit(Op::add, result, out, {product, decoder.source(3, result)});
}

void reciprocal(Decoder& decoder, Type type) {
  Slot divisor = decoder.source(1, type);
  if (decoder.opcode() == "rsqrt") divisor = decoder.compute(Op::square_root, type, {divisor});
  emit_real(decoder, {.op = Op::divide,
                      .type = type,
                      .source_type = type,
                      .out = {decoder.destination(0, type)},
                      .in = {number(decoder, 1, type), divisor}});
}

void approximation(Decoder& decoder, Type type) {
  const std::string& opcode = decoder.opcode();
  const auto function = find_in_library(opcode == "ex2"   ? "exp2"
                                        : opcode == "lg2" ? "log2"
                                                          : opcode);
  emit_real(decoder, {.op = Op::library_call,
                      .type = type,
                      .source_type = type,
                      .out = {decoder.destination(0, type)},
                      .in = {decoder.source(1, type)},
                      .target = *function});
}

void complement(Decoder& decoder, Type type) {
  decoder.emit(Op::bit_xor, type.promoted(), decoder.destination(0, type),
               {decoder.source(1, type), number(decoder, -1, type)});
}

void shift(Decoder& decoder, Type type) {
  decoder.emit(decoder.opcode() == "shl" ? Op::shift_left : Op::shift_right, type.promoted(),
               decoder.destination(0, type),
               {extended_source(decoder, 1, type), decoder.source(2, u32)});
}

void funnel_shift(Decoder& decoder, Type type) {
  const Op op = decoder.require_one_of({"l", "r"}) == 0 ? Op::funnel_left : Op::funnel_right;
  const bool wraps = decoder.require_one_of({"clamp", "wrap"}) == 1;
  const Slot distance =
      decoder.compute(wraps ? Op::bit_and : Op::minimum, u32,
                      {decoder.source(3, u32), decoder.constant(wraps ? 31 : 32)});
  decoder.emit(op, type, decoder.destination(0, type),
               {decoder.source(1, type), decoder.source(2, type), distance});
}

void count_bits(Decoder& decoder, Type type) {
  decoder.emit(decoder.opcode() == "popc" ? Op::count_ones : Op::count_leading_zeros, type,
               decoder.destination(0, u32), {decoder.source(1, type)});
}

Slot compared(Decoder& decoder, Type type, std::uint8_t relations, Slot a, Slot b, Slot out) {
  decoder.emit(Op::compare, type.promoted(), out, {a, b}).mode = relations;
  return out;
}

void find_highest_bit(Decoder& decoder, Type type) {
  Slot value = decoder.source(1, type);
  if (type.is_signed()) {
    const Slot signs = decoder.compute(Op::shift_right, type, {value, decoder.constant(64)});
    value = decoder.compute(Op::bit_xor, type, {value, signs});
  }
  const Slot zeros = decoder.temporary(u32);
  decoder.emit(Op::count_leading_zeros, type, zeros, {value});
  const Slot out = decoder.destination(0, u32);
  if (decoder.take("shiftamt")) {
    const Slot none =
        compared(decoder, u32, equal, zeros, decoder.constant(type.bits), decoder.temporary(pred));
    decoder.emit(Op::bit_or, u32, out, {zeros, none});
  } else {
    decoder.emit(Op::subtract, u32, out, {decoder.constant(type.bits - 1), zeros});
  }
}

void extract_field(Decoder& decoder, Type type) {
  decoder.emit(Op::extract_bits, type, decoder.destination(0, type),
               {decoder.source(1, type), decoder.source(2, u32), decoder.source(3, u32)});
}

void insert_field(Decoder& decoder, Type type) {
  decoder.emit(Op::insert_bits, type, decoder.destination(0, type),
               {decoder.source(1, type), decoder.source(2, type), decoder.source(3, u32),
                decoder.source(4, u32)});
}

std::uint8_t take_relations(Decoder& decoder) {
  // Each name stands at the sum of the Relations for which it holds, less one.
  if (const auto found = decoder.take_one_of({"lt", "eq", "le", "gt", "ne", "ge", "num", "nan",
                                              "ltu", "equ", "leu", "gtu", "neu", "geu"})) {
    return *found + 1;
  }
  constexpr std::array<std::uint8_t, 4> unsigned_relations = {less, less | equal, greater,
                                                              greater | equal};
  return unsigned_relations[decoder.require_one_of({"lo", "ls", "hi", "hs"})];
}

// setp writes the outcome, and perhaps its opposite; set writes it as a number of type `first`.
void compare(Decoder& decoder, Type first) {
  const bool as_number = decoder.opcode() == "set";
  const Type type = as_number ? decoder.take_type() : first;
  const std::uint8_t relations = take_relations(decoder);
  Slot a = extended_source(decoder, 1, type);
  Slot b = extended_source(decoder, 2, type);
  if (decoder.take("ftz")) {
    a = decoder.compute(Op::flush_subnormal, type, {a});
    b = decoder.compute(Op::flush_subnormal, type, {b});
  }
  const auto [out, opposite] = decoder.destinations(pred, pred);
  const auto logic = decoder.take_one_of({"and", "or", "xor"});
  if (!logic && opposite.rows == 0) {
    compared(decoder, type, relations, a, b, out);
  } else {
    const Op op = std::array{Op::bit_and, Op::bit_or, Op::bit_xor}[logic.value_or(0)];
    const Slot other =
        logic ? decoder.compute(Op::move, pred, {decoder.source(3, pred)}) : decoder.constant(~0U);
    const Slot holds = compared(decoder, type, relations, a, b, decoder.temporary(pred));
    decoder.emit(op, pred, out, {holds, other});
    if (opposite.rows != 0) {
      const Slot fails = decoder.compute(Op::bit_xor, pred, {holds, decoder.constant(~0U)});
      decoder.emit(op, pred, opposite, {fails, other});
    }
  }
  if (as_number && first.is_real()) {
    decoder.emit(Op::bit_and, u32, out, {out, number(decoder, 1, f32)});
  }
}

void select(Decoder& decoder, Type type) {
  decoder.emit(Op::select, type.promoted(), decoder.destination(0, type),
               {decoder.source(1, type), decoder.source(2, type), decoder.source(3, pred)});
}

const std::map<std::string_view, void (*)(Decoder&, Type)> special_opcodes = {
    {"mul24", integer_multiply},
    {"mad24", integer_multiply},
    {"rcp", reciprocal},
    {"rsqrt", reciprocal},
    {"not", complement},
    {"shl", shift},
    {"shr", shift},
    {"shf", funnel_shift},
    {"popc", count_bits},
    {"clz", count_bits},
    {"bfind", find_highest_bit},
    {"bfe", extract_field},
    {"bfi", insert_field},
    {"setp", compare},
    {"set", compare},
    {"selp", select},
    {"ex2", approximation},
    {"lg2", approximation},
    {"sin", approximation},
    {"cos", approximation},
    {"tanh", approximation},
};

}  // namespace

void emit_real(Decoder& decoder, Instruction instruction) {
  decoder.take_one_of({"approx", "full"});  // the exact result is within their error
  const std::uint8_t rounding = decoder.take_one_of({"rn", "rz", "rm", "rp"}).value_or(0);
  const bool flushes = decoder.take("ftz");
  for (Slot& in : instruction.in) {
    if (flushes && in.rows != 0 && instruction.source_type == f32) {
      in = decoder.compute(Op::flush_subnormal, f32, {in});
    }
  }
  if (rounding != 0) {
    decoder.emit(Op::set_rounding).offset =
        std::array{FE_TONEAREST, FE_TOWARDZERO, FE_DOWNWARD, FE_UPWARD}[rounding];
  }
  decoder.program().code.push_back(instruction);
  if (rounding != 0) decoder.emit(Op::set_rounding).offset = FE_TONEAREST;
  const Slot out = instruction.out[0];
  if (flushes && instruction.type == f32) decoder.emit(Op::flush_subnormal, f32, out, {out});
  if (decoder.take("sat") && instruction.type.is_real()) {
    decoder.emit(Op::saturate, instruction.type, out, {out});
  }
}

bool decode_arithmetic(Decoder& decoder) {
  const std::string& opcode = decoder.opcode();
  if (const auto special = special_opcodes.find(opcode); special != special_opcodes.end()) {
    special->second(decoder, decoder.take_type());
    return true;
  }
  const auto found = plain_opcodes.find(opcode);
  if (found == plain_opcodes.end()) return false;
  const Type type = decoder.take_type();
  if (!type.is_real() && (opcode == "mul" || opcode == "mad")) {
    integer_multiply(decoder, type);
  } else {
    plain(decoder, type, found->second);
  }
  return true;
}

}  // namespace parlabs::gpusim
