// Decodes the arithmetic that only integers have: halves of products, carries, saturation, and
// sums over the bytes or half-words of a register.
#include <algorithm>
#include <bit>
#include <climits>

#include "gpusim/ptx/decoder.hpp"
#include "gpusim/ptx/library.hpp"

namespace parlabs::gpusim {
namespace {

using std::int32_t;
using std::int64_t;
using std::uint32_t;

// As in the hardware, a difference is a + ~b + 1, and leaves the flag set if it did not borrow.
void add_with_carry(Decoder& decoder, Type type, Slot a, Slot b) {
  if (type.bits < 32) decoder.unsupported();
  const Type word = u32.with_bits(type.bits);
  const bool subtracts = decoder.opcode().starts_with("sub");
  if (subtracts) b = decoder.compute(Op::bit_xor, word, {b, decoder.constant(~0ULL, word)});
  Slot carry = decoder.opcode().ends_with('c') ? decoder.carry_flag()
                                               : decoder.constant(subtracts ? 1 : 0, u64);
  carry.rows = a.rows;
  const Slot partial = decoder.compute(Op::add, word, {a, b});
  const Slot sum = decoder.compute(Op::add, word, {partial, carry});
  if (decoder.take("cc")) {
    const Slot wraps = decoder.compute(
        Op::bit_or, pred,
        {decoder.compare(less, word, partial, a), decoder.compare(less, word, sum, partial)});
    decoder.emit(Op::select, u64, decoder.carry_flag(),
                 {decoder.constant(1, u64), decoder.constant(0, u64), wraps});
  }
  decoder.emit(Op::move, word, decoder.destination(0, word), {sum});
}

template <int sign>
int32_t saturated_sum(int32_t a, int32_t b) {
  return static_cast<int32_t>(std::clamp<int64_t>(a + int64_t{sign} * b, INT_MIN, INT_MAX));
}

bool has_carry(const Decoder& decoder) {
  return decoder.has("cc") || decoder.opcode().ends_with('c');
}

void add(Decoder& decoder, Type type, Slot a, Slot b) {
  if (has_carry(decoder)) return add_with_carry(decoder, type, a, b);
  const Slot out = decoder.destination(0, type);
  if (type == s32 && decoder.take("sat")) {
    decoder.apply(
        decoder.opcode() == "sub" ? on_bits<saturated_sum<-1>> : on_bits<saturated_sum<1>>, out,
        {a, b});
  } else {
    decoder.emit(decoder.opcode() == "sub" ? Op::subtract : Op::add, type.promoted(), out, {a, b});
  }
}

void sum(Decoder& decoder) {
  const Type type = decoder.take_type();
  const Slot a = decoder.source(1, type);
  add(decoder, type, a, decoder.source(2, type));
}

void product(Decoder& decoder) {
  enum Half { low, high, wide };
  const Type type = decoder.take_type();
  const std::uint8_t half = decoder.require_one_of({"lo", "hi", "wide"});
  const bool adds = decoder.opcode().starts_with("mad");
  const bool is_24_bit = decoder.opcode().ends_with("24");
  if ((half == wide && type.bits == 64) || (is_24_bit && (half == wide || type.bits != 32))) {
    decoder.unsupported();
  }
  const Type factor = is_24_bit ? type.with_bits(24) : half == low ? type.promoted() : type;
  const Slot a = decoder.extended_source(1, factor);
  const Slot b = decoder.extended_source(2, factor);
  const Type result = type.with_bits(half == wide ? 2 * type.bits : type.bits).promoted();
  const Slot out = decoder.destination(0, result);
  if (half == low && adds && !has_carry(decoder)) {
    decoder.emit(Op::multiply_add, result, out, {a, b, decoder.source(3, result)});
    return;
  }
  const Slot part = adds ? decoder.temporary(result) : out;
  if (half == high && is_24_bit) {  // bits 16 to 47
    const Slot whole = decoder.temporary(u64);
    decoder.emit(Op::multiply_wide, type, whole, {a, b});
    decoder.emit(Op::funnel_right, u32, part, {whole.word(0), whole.word(1), decoder.constant(16)});
  } else if (half != low && type.bits >= 32) {
    decoder.emit(half == high ? Op::multiply_high : Op::multiply_wide, type, part, {a, b});
  } else {
    decoder.emit(Op::multiply, result, part, {a, b});
    if (half == high) decoder.emit(Op::shift_right, u32, part, {part, decoder.constant(16)});
  }
  if (adds) add(decoder, result, part, decoder.source(3, result));
}

void sum_of_distance(Decoder& decoder) {
  const Type narrow = decoder.take_type();
  const Type type = narrow.promoted();
  const Slot a = decoder.extended_source(1, narrow);
  const Slot b = decoder.extended_source(2, narrow);
  const Slot distance = decoder.compute(
      Op::subtract, type,
      {decoder.compute(Op::maximum, type, {a, b}), decoder.compute(Op::minimum, type, {a, b})});
  add(decoder, type, distance, decoder.source(3, type));
}

// How an operation treats the pieces of its words. It travels as a last, constant operand.
struct Pieces {
  std::uint8_t operation;
  std::uint8_t count;
  bool out_is_signed = false;
  bool a_is_signed = false;
  bool b_is_signed = false;
  bool saturates = false;
  bool accumulates = false;
  bool wraps = false;
};

int64_t piece(uint32_t word, int index, int bits, bool is_signed) {
  const int64_t value = word >> (index * bits) & ((int64_t{1} << bits) - 1);
  return is_signed && value >> (bits - 1) != 0 ? value - (int64_t{1} << bits) : value;
}

void emit_on_pieces(Decoder& decoder, LibraryFunction function, Pieces how, bool has_third) {
  decoder.apply(function, decoder.destination(0, u32),
                {decoder.source(1, u32), decoder.source(2, u32),
                 has_third ? decoder.source(3, u32) : decoder.constant(0),
                 decoder.constant(std::bit_cast<std::uint64_t>(how), u64)});
}

// The operation is the first byte of b to use.
uint32_t dot(uint32_t a, uint32_t b, uint32_t sum, Pieces how) {
  for (int i = 0; i < how.count; ++i) {
    sum += piece(a, i, 32 / how.count, how.a_is_signed) *
           piece(b, how.operation + i, 8, how.b_is_signed);
  }
  return sum;
}

void dot_product(Decoder& decoder) {
  Pieces how{0, 4};
  if (decoder.opcode() == "dp2a") {
    how = {static_cast<std::uint8_t>(2 * decoder.require_one_of({"lo", "hi"})), 2};
  }
  how.a_is_signed = decoder.take_type().is_signed();
  how.b_is_signed = decoder.take_type().is_signed();
  emit_on_pieces(decoder, on_bits<dot>, how, true);
}

constexpr std::array<std::string_view, 8> video_opcodes = {"vadd", "vsub",  "vabsdiff", "vmin",
                                                           "vmax", "vavrg", "vshl",     "vshr"};

uint32_t video(uint32_t a, uint32_t b, uint32_t sum, Pieces how) {
  const int bits = 32 / how.count;
  const int64_t values = int64_t{1} << bits;
  const int64_t lowest = how.out_is_signed ? -values / 2 : 0;
  const uint32_t distance = how.wraps ? b % 32 : std::min(b, 32U);
  uint32_t merged = 0;
  for (int i = 0; i < how.count; ++i) {
    const int64_t x = piece(a, i, bits, how.a_is_signed);
    const int64_t y = piece(b, i, bits, how.b_is_signed);
    const int64_t mean = (x + y + (x + y >= 0 ? 1 : 0)) >> 1;
    int64_t result =
        std::array{x + y,          x - y, std::abs(x - y), std::min(x, y),
                   std::max(x, y), mean,  x << distance,   x >> distance}[how.operation];
    if (how.saturates) result = std::clamp(result, lowest, lowest + values - 1);
    sum += result;
    merged |= (result & (values - 1)) << (i * bits);
  }
  return how.accumulates ? sum : merged;
}

// Only whole registers are operands here: a selector such as a.b0 is unsupported.
bool decode_video(Decoder& decoder) {
  std::string_view name = decoder.opcode();
  const std::uint8_t count = name.ends_with('4') ? 4 : name.ends_with('2') ? 2 : 1;
  if (count > 1) name.remove_suffix(1);
  const auto* found = std::find(video_opcodes.begin(), video_opcodes.end(), name);
  if (found == video_opcodes.end()) return false;
  const Pieces how{static_cast<std::uint8_t>(found - video_opcodes.begin()),
                   count,
                   decoder.take_type().is_signed(),
                   decoder.take_type().is_signed(),
                   decoder.take_type().is_signed(),
                   name != "vshl" && decoder.take("sat"),
                   decoder.take("add"),
                   name.starts_with("vsh") && decoder.require_one_of({"clamp", "wrap"}) == 1};
  if (decoder.operand(0).name.find('.') != std::string::npos) decoder.unsupported();
  emit_on_pieces(decoder, on_bits<video>, how, count > 1 || how.accumulates);
  return true;
}

const std::map<std::string_view, void (*)(Decoder&)> opcodes = {
    {"add", sum},          {"addc", sum},
    {"sub", sum},          {"subc", sum},
    {"mul", product},      {"mul24", product},
    {"mad", product},      {"mad24", product},
    {"madc", product},     {"sad", sum_of_distance},
    {"dp2a", dot_product}, {"dp4a", dot_product},
};

}  // namespace

bool decode_integer(Decoder& decoder) {
  if (decoder.has("f32") || decoder.has("f64")) return false;
  const auto found = opcodes.find(decoder.opcode());
  if (found == opcodes.end()) return decode_video(decoder);
  found->second(decoder);
  return true;
}

}  // namespace parlabs::gpusim
