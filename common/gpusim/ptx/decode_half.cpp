// Decodes the arithmetic and the comparisons of half and half2. Both halves of a word are always
// computed, since the upper bits of a 16-bit value mean nothing.
#include <algorithm>
#include <cmath>

#include "gpusim/ptx/decoder.hpp"
#include "gpusim/ptx/half.hpp"
#include "gpusim/ptx/library.hpp"

namespace parlabs::gpusim {
namespace {

using std::uint32_t;

constexpr uint32_t signs = 0x8000'8000;
constexpr uint32_t ones = 0x3C00'3C00;

using Operation = double (*)(double, double, double);

template <Operation operation>
uint32_t on_both(uint32_t a, uint32_t b, uint32_t c) {
  const auto result = [&](int shift) -> uint32_t {
    return to_half(operation(from_half(a >> shift), from_half(b >> shift), from_half(c >> shift)));
  };
  return result(0) | result(16) << 16;
}

// clang-format off
double difference(double a, double b, double /*c*/) { return a - b; }
double product(double a, double b, double /*c*/) { return a * b; }
double fused(double a, double b, double c) { return a * b + c; }
double power_of_two(double a, double /*b*/, double /*c*/) { return std::exp2(a); }
double hyperbolic_tangent(double a, double /*b*/, double /*c*/) { return std::tanh(a); }
double saturated(double a, double /*b*/, double /*c*/) { return a > 0 ? std::min(a, 1.0) : 0; }
double flushed(double a, double /*b*/, double /*c*/) { return std::abs(a) < 0x1p-14 ? a * 0 : a; }
uint32_t negated(uint32_t a) { return a ^ signs; }
uint32_t magnitude(uint32_t a) { return a & ~signs; }
// clang-format on

// Each half is all ones or zero.
uint32_t related(uint32_t a, uint32_t b, uint32_t relations) {
  const auto holds = [&](int shift) -> uint32_t {
    const double x = from_half(a >> shift);
    const double y = from_half(b >> shift);
    const Relation found = x < y ? less : x == y ? equal : x > y ? greater : unordered;
    return (found & relations) != 0 ? 0xFFFF : 0;
  };
  return holds(0) | holds(16) << 16;
}

struct Opcode {
  LibraryFunction function;
  std::size_t sources;
};

const std::map<std::string_view, Opcode> half_opcodes = {
    {"add", {on_bits<add_halves>, 2}},
    {"sub", {on_bits<on_both<difference>>, 2}},
    {"mul", {on_bits<on_both<product>>, 2}},
    {"fma", {on_bits<on_both<fused>>, 3}},
    {"neg", {on_bits<negated>, 1}},
    {"abs", {on_bits<magnitude>, 1}},
    {"ex2", {on_bits<on_both<power_of_two>>, 1}},
    {"tanh", {on_bits<on_both<hyperbolic_tangent>>, 1}},
};

Slot source(Decoder& decoder, std::size_t index, bool flushes) {
  const Slot value = decoder.source(index, u32);
  return flushes ? decoder.apply(on_bits<on_both<flushed>>, decoder.temporary(u32), {value})
                 : value;
}

void compute(Decoder& decoder, const Opcode& opcode) {
  decoder.require_one_of({"f16", "f16x2"});
  decoder.take_one_of({"rn", "approx"});
  const bool flushes = decoder.take("ftz");
  std::array<Slot, 3> in{};
  for (std::size_t i = 0; i < opcode.sources; ++i) in[i] = source(decoder, i + 1, flushes);
  const Slot out =
      decoder.apply(opcode.function, decoder.destination(0, u32), {in[0], in[1], in[2]});
  if (flushes) decoder.apply(on_bits<on_both<flushed>>, out, {out});
  if (decoder.take("sat")) decoder.apply(on_bits<on_both<saturated>>, out, {out});
}

// setp writes a predicate for each half; set writes a number or a mask.
void compare(Decoder& decoder) {
  const bool is_pair = decoder.require_one_of({"f16", "f16x2"}) == 1;
  const bool flushes = decoder.take("ftz");
  const Slot masks = decoder.apply(on_bits<related>, decoder.temporary(u32),
                                   {source(decoder, 1, flushes), source(decoder, 2, flushes),
                                    decoder.constant(take_relations(decoder))});
  const auto [out, upper] = decoder.destinations(pred, pred);
  const bool as_number = decoder.opcode() == "set";
  if (upper.rows != 0) {
    if (!is_pair) decoder.unsupported();
    decoder.emit(Op::shift_right, s32, upper, {masks, decoder.constant(16)});
  }
  if (as_number && decoder.take(is_pair ? "f16x2" : "f16")) {
    decoder.emit(Op::bit_and, u32, out, {masks, decoder.constant(ones)});
    return;
  }
  if (as_number) decoder.require_one_of({"u16", "s16", "u32", "s32"});
  decoder.emit(Op::move, u32, out,
               {as_number && is_pair ? masks : decoder.extended(masks, s32.with_bits(16))});
}

}  // namespace

bool decode_half(Decoder& decoder) {
  if (!decoder.has("f16") && !decoder.has("f16x2")) return false;
  if (const auto found = half_opcodes.find(decoder.opcode()); found != half_opcodes.end()) {
    compute(decoder, found->second);
  } else if (decoder.opcode() == "set" || decoder.opcode() == "setp") {
    if (!decoder.last_modifier().starts_with("f16")) decoder.unsupported();  // compares others
    compare(decoder);
  } else {
    decoder.unsupported();
  }
  return true;
}

}  // namespace parlabs::gpusim
