// Decodes logic, shifts, and the operations on bits, fields and bytes.
#include "gpusim/ptx/decoder.hpp"
#include "gpusim/ptx/library.hpp"

namespace parlabs::gpusim {
namespace {

template <Op op>
void logic(Decoder& decoder, Type type) {
  decoder.emit(op, type.promoted(), decoder.destination(0, type),
               {decoder.source(1, type), decoder.source(2, type)});
}

void logical_not(Decoder& decoder, Type type) {
  const Slot is_zero =
      decoder.compare(equal, type, decoder.extended_source(1, type), decoder.constant(0, type));
  decoder.emit(Op::select, type.promoted(), decoder.destination(0, type),
               {decoder.constant(1, type), decoder.constant(0, type), is_zero});
}

std::uint32_t looked_up(std::uint32_t a, std::uint32_t b, std::uint32_t c, std::uint32_t table) {
  std::uint32_t result = 0;
  for (int row = 0; row < 8; ++row) {
    const std::uint32_t matches =
        ((row & 4) != 0 ? a : ~a) & ((row & 2) != 0 ? b : ~b) & ((row & 1) != 0 ? c : ~c);
    if ((table >> row & 1) != 0) result |= matches;
  }
  return result;
}

void truth_table(Decoder& decoder, Type type) {
  decoder.apply(on_bits<looked_up>, decoder.destination(0, type),
                {decoder.source(1, type), decoder.source(2, type), decoder.source(3, type),
                 decoder.source(4, u32)});
}

// A count of bits, brought into a word's range as the statement's .clamp or .wrap says.
Slot within_a_word(Decoder& decoder, std::size_t index, bool wraps) {
  return decoder.compute(wraps ? Op::bit_and : Op::minimum, u32,
                         {decoder.source(index, u32), decoder.constant(wraps ? 31 : 32)});
}

bool take_wrapping(Decoder& decoder) {
  return decoder.require_one_of({"clamp", "wrap"}) == 1;
}

void complement(Decoder& decoder, Type type) {
  decoder.emit(Op::bit_xor, type.promoted(), decoder.destination(0, type),
               {decoder.source(1, type), decoder.constant(type.bits == 64 ? ~0ULL : ~0U, type)});
}

void shift(Decoder& decoder, Type type) {
  decoder.emit(decoder.opcode() == "shl" ? Op::shift_left : Op::shift_right, type.promoted(),
               decoder.destination(0, type),
               {decoder.extended_source(1, type), decoder.source(2, u32)});
}

void funnel_shift(Decoder& decoder, Type type) {
  const Op op = decoder.require_one_of({"l", "r"}) == 0 ? Op::funnel_left : Op::funnel_right;
  const Slot distance = within_a_word(decoder, 3, take_wrapping(decoder));
  decoder.emit(op, type, decoder.destination(0, type),
               {decoder.source(1, type), decoder.source(2, type), distance});
}

void count_bits(Decoder& decoder, Type type) {
  decoder.emit(decoder.opcode() == "popc" ? Op::count_ones : Op::count_leading_zeros, type,
               decoder.destination(0, u32), {decoder.source(1, type)});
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
    const Slot none = decoder.compare(equal, u32, zeros, decoder.constant(type.bits));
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

void extend_field(Decoder& decoder, Type type) {
  const Slot width = within_a_word(decoder, 2, take_wrapping(decoder));
  decoder.emit(Op::extract_bits, type, decoder.destination(0, type),
               {decoder.source(1, type), decoder.constant(0), width});
}

void make_mask(Decoder& decoder, Type /*type*/) {
  const bool wraps = take_wrapping(decoder);
  const Slot position = within_a_word(decoder, 1, wraps);
  const Slot width = within_a_word(decoder, 2, wraps);
  decoder.emit(Op::insert_bits, u32, decoder.destination(0, u32),
               {decoder.constant(~0U), decoder.constant(0), position, width});
}

// The place of the nth set bit, counted from `base` upwards or, if n is negative, downwards.
std::int32_t nth_set_bit(std::uint32_t mask, std::uint32_t base, std::int32_t n) {
  const int step = n < 0 ? -1 : 1;
  for (std::uint32_t place = base; place < 32; place += step) {
    const bool is_set = (mask >> place & 1) != 0;
    if (is_set && (n == 0 || n == step)) return static_cast<std::int32_t>(place);
    if (n == 0) break;
    if (is_set) n -= step;
  }
  return -1;
}

void find_nth_bit(Decoder& decoder, Type /*type*/) {
  decoder.apply(on_bits<nth_set_bit>, decoder.destination(0, u32),
                {decoder.source(1, u32), decoder.source(2, u32), decoder.source(3, u32)});
}

void reverse(Decoder& decoder, Type type) {
  decoder.emit(Op::reverse_bits, type, decoder.destination(0, type), {decoder.source(1, type)});
}

void permute(Decoder& decoder, Type /*type*/) {
  Slot selectors = decoder.source(3, u32);
  if (const auto mode = decoder.take_one_of({"f4e", "b4e", "rc8", "ecl", "ecr", "rc16"})) {
    // A mode is four sets of selectors, among which the operand's last two bits choose.
    constexpr std::array<std::uint64_t, 6> sets = {0x6543'5432'4321'3210, 0x0123'7012'6701'5670,
                                                   0x3333'2222'1111'0000, 0x3333'3222'3211'3210,
                                                   0x3210'2210'1110'0000, 0x3232'1010'3232'1010};
    const Slot choice = decoder.compute(Op::bit_and, u32, {selectors, decoder.constant(3)});
    const Slot distance = decoder.compute(Op::shift_left, u32, {choice, decoder.constant(4)});
    selectors =
        decoder.compute(Op::shift_right, u64, {decoder.constant(sets[*mode], u64), distance})
            .word(0);
  }
  decoder.emit(Op::permute_bytes, u32, decoder.destination(0, u32),
               {decoder.source(1, u32), decoder.source(2, u32), selectors});
}

const std::map<std::string_view, void (*)(Decoder&, Type)> bit_opcodes = {
    {"and", logic<Op::bit_and>},
    {"or", logic<Op::bit_or>},
    {"xor", logic<Op::bit_xor>},
    {"not", complement},
    {"cnot", logical_not},
    {"lop3", truth_table},
    {"shl", shift},
    {"shr", shift},
    {"shf", funnel_shift},
    {"popc", count_bits},
    {"clz", count_bits},
    {"bfind", find_highest_bit},
    {"fns", find_nth_bit},
    {"bfe", extract_field},
    {"bfi", insert_field},
    {"szext", extend_field},
    {"bmsk", make_mask},
    {"brev", reverse},
    {"prmt", permute},
};

}  // namespace

bool decode_bits(Decoder& decoder) {
  const auto found = bit_opcodes.find(decoder.opcode());
  if (found == bit_opcodes.end()) return false;
  found->second(decoder, decoder.take_type());
  return true;
}

}  // namespace parlabs::gpusim
