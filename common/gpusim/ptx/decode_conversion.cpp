// Decodes moves, packing and unpacking, and conversions of numbers and of addresses.
#include "gpusim/ptx/decoder.hpp"
#include "gpusim/ptx/half.hpp"
#include "gpusim/ptx/library.hpp"

namespace parlabs::gpusim {
namespace {

Type piece_of(Decoder& decoder, Type whole, const syntax::Operand& list) {
  if (list.items.size() != 2 && list.items.size() != 4) decoder.unsupported();
  return u32.with_bits(whole.bits / list.items.size());
}

void move(Decoder& decoder) {
  const Type type = decoder.take_type();
  const syntax::Operand& to = decoder.operand(0);
  const syntax::Operand& from = decoder.operand(1);
  if (to.form == syntax::Operand::Form::list) {
    unpack(decoder, decoder.source(from, type), to.items, piece_of(decoder, type, to));
  } else {
    const Slot value = from.form == syntax::Operand::Form::list
                           ? pack(decoder, from.items, piece_of(decoder, type, from))
                           : decoder.source(from, type);
    decoder.emit(Op::move, type.promoted(), decoder.destination(to, type), {value});
  }
}

// Holds an integer of type `held` to the range of `range`.
Slot clamped(Decoder& decoder, Slot value, Type held, Type range) {
  const int value_bits = range.bits - (range.is_signed() ? 1 : 0);
  const std::uint64_t highest = ~0ULL >> (64 - value_bits);
  if (value_bits < held.bits - (held.is_signed() ? 1 : 0)) {
    value = decoder.compute(Op::minimum, held, {value, decoder.constant(highest, held)});
  }
  if (held.is_signed() && (!range.is_signed() || range.bits < held.bits)) {
    const Slot lowest = decoder.constant(range.is_signed() ? ~highest : 0, held);
    value = decoder.compute(Op::maximum, held, {value, lowest});
  }
  return value;
}

// By way of a double, which holds exactly whatever does not overflow a half.
void convert_to_half(Decoder& decoder, Slot value, Type from) {
  if (decoder.take("ftz") && from == f32) {
    value = decoder.compute(Op::flush_subnormal, f32, {value});
  }
  const Slot wide = decoder.temporary(f64);
  decoder.emit(Op::convert, f64, wide, {value}).source_type = from.promoted();
  if (decoder.take("sat")) decoder.emit(Op::saturate, f64, wide, {wide});
  emit_real(decoder, {.op = Op::library_call,
                      .type = u32,
                      .source_type = f64,
                      .out = {decoder.destination(0, u32)},
                      .in = {wide},
                      .library = on_bits<to_half>});
}

void convert(Decoder& decoder) {
  const Type to = decoder.take_type(true);
  Type from = decoder.take_type(true);
  Slot value = decoder.source(1, from);
  if (from == f16) {
    from = f32;
    value = decoder.apply(on_bits<from_half, float>, decoder.temporary(f32), {value});
  }
  value = decoder.extended(value, from);
  if (const auto rounding = decoder.take_one_of({"rni", "rzi", "rmi", "rpi"})) {
    constexpr std::array ops = {Op::round_nearest, Op::round_zero, Op::round_down, Op::round_up};
    if (decoder.take("ftz") && from == f32) {
      value = decoder.compute(Op::flush_subnormal, f32, {value});
    }
    value = decoder.compute(ops[*rounding], from, {value});
  }
  if (to == f16) return convert_to_half(decoder, value, from);
  if (!from.is_real() && !to.is_real() && decoder.take("sat")) {
    value = clamped(decoder, value, from.promoted(), to);
  }

  const bool fills_register = to.bits == (decoder.is_wide(decoder.operand(0)) ? 64 : 32);
  const bool direct = fills_register || to.is_real();
  Slot out = direct ? decoder.destination(0, to) : decoder.temporary(to);
  emit_real(decoder, {.op = Op::convert,
                      .type = to.promoted(),
                      .source_type = from.promoted(),
                      .out = {out},
                      .in = {value}});
  if (direct) return;
  if (from.is_real()) out = clamped(decoder, out, to.promoted(), to);
  if (from == f64 && to.bits < 32) {
    const Slot is_nan = decoder.compare(unordered, from, value, value);
    out = decoder.compute(Op::select, u32, {decoder.constant(1U << (to.bits - 1)), out, is_nan});
  }
  decoder.assign_extended(decoder.operand(0), out, to);
}

void convert_address(Decoder& decoder) {
  const Op op = decoder.take("to") ? Op::subtract : Op::add;
  const Slot window = decoder.constant(window_of(decoder.take_space()), u64);
  if (decoder.take_type() != u64) decoder.unsupported();
  decoder.emit(op, u64, decoder.destination(0, u64), {decoder.source(1, u64), window});
}

void test_space(Decoder& decoder) {
  decoder.request(Service::is_in_space, decoder.destination(0, pred), {decoder.source(1, u64)});
  decoder.program().code.back().space = decoder.take_space();
}

}  // namespace

Slot pack(Decoder& decoder, const std::vector<syntax::Operand>& pieces, Type piece) {
  const Slot whole = decoder.temporary(pieces.size() * piece.bits > 32 ? u64 : u32);
  for (std::uint32_t i = 0; i < pieces.size(); ++i) {
    const Slot word = whole.word(i * piece.bits / 32);
    const Slot value = decoder.source(pieces[i], piece);
    if (const std::uint32_t position = i * piece.bits % 32; position == 0) {
      decoder.emit(Op::move, u32, word, {value});
    } else {
      decoder.emit(Op::insert_bits, u32, word,
                   {value, word, decoder.constant(position), decoder.constant(piece.bits)});
    }
  }
  return whole;
}

void unpack(Decoder& decoder, Slot whole, const std::vector<syntax::Operand>& pieces, Type piece) {
  for (std::uint32_t i = 0; i < pieces.size(); ++i) {
    Slot value = whole.word(i * piece.bits / 32);
    if (const std::uint32_t position = i * piece.bits % 32; position != 0) {
      value = decoder.compute(Op::shift_right, u32, {value, decoder.constant(position)});
    }
    decoder.assign_extended(pieces[i], value, piece);
  }
}

bool decode_conversion(Decoder& decoder) {
  if (decoder.opcode() == "mov") {
    move(decoder);
  } else if (decoder.opcode() == "cvt") {
    convert(decoder);
  } else if (decoder.opcode() == "cvta") {
    convert_address(decoder);
  } else if (decoder.opcode() == "isspacep") {
    test_space(decoder);
  } else {
    return false;
  }
  return true;
}

}  // namespace parlabs::gpusim
