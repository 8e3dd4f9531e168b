// The instructions of libraries and of inline PTX against the host: carries, packed pieces, half.
// The PTX is valid, so that a GPU can be held to the same values.
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>

#include "gpusim/tests/same_as_host.hpp"

namespace parlabs::gpusim {
namespace {

// clang-format off
// The statements see the words of a and b as a0, a1 and so on, and write d0 and d1.
std::string by_words(const std::string& statements) {
  return ".reg .b32 a0, a1, b0, b1, d0, d1; mov.b64 {a0, a1}, a; mov.b64 {b0, b1}, b;" + statements + "; mov.b64 d, {d0, d1}";
}

TEST(Instructions, CarryChains) {
  same(by_words("add.cc.u32 d0, a0, b0; addc.u32 d1, a1, b1"), +[](uint64_t a, uint64_t b) { return a + b; });
  same(by_words("sub.cc.s32 d0, a0, b0; subc.s32 d1, a1, b1"), +[](uint64_t a, uint64_t b) { return a - b; });
  same(by_words("add.cc.u32 d0, a0, b0; addc.cc.u32 d0, a1, b1; addc.u32 d0, 0, 0; mov.b32 d1, 0"), +[](uint64_t a, uint64_t b) -> uint64_t { return a + b < a; });
  same(by_words("sub.cc.u32 d0, a0, b0; subc.cc.u32 d0, a1, b1; subc.u32 d0, 0, 0; mov.b32 d1, d0"), +[](uint64_t a, uint64_t b) -> int64_t { return a < b ? -1 : 0; });
  same(by_words("mad.lo.cc.u32 d0, a0, a1, b0; madc.hi.u32 d1, a0, a1, b1"), +[](uint64_t a, uint64_t b) { return (a & UINT_MAX) * (a >> 32) + b; });
  same("mad.lo.cc.u64 d, a, b, c; madc.hi.u64 d, a, b, 0", +[](uint64_t a, uint64_t b, uint64_t c) -> uint64_t { return (__uint128_t{a} * b + c) >> 64; });
  same("sub.cc.u64 a, a, b; subc.u64 d, c, 0", +[](uint64_t a, uint64_t b, uint64_t c) { return a < b ? c - 1 : c; });
}

int32_t clamped(int64_t value) { return std::clamp<int64_t>(value, INT_MIN, INT_MAX); }

template <class Piece>
auto pieces_of(uint32_t word) { return from_bits<std::array<Piece, 4 / sizeof(Piece)>>(word); }

template <class A, class B, int first>
uint32_t dot(uint32_t a, uint32_t b, uint32_t sum) {
  for (std::size_t i = 0; i < 4 / sizeof(A); ++i) sum += pieces_of<A>(a)[i] * pieces_of<B>(b)[first + i];
  return sum;
}

template <class Piece>
uint32_t piecewise(uint32_t a, uint32_t b, int (*operation)(int, int)) {
  auto result = pieces_of<Piece>(a);
  for (std::size_t i = 0; i < result.size(); ++i) result[i] = operation(result[i], pieces_of<Piece>(b)[i]);
  return std::bit_cast<uint32_t>(result);
}

TEST(Instructions, SaturationAndPieces) {
  same("add.sat.s32 d, a, b", +[](int32_t a, int32_t b) { return clamped(int64_t{a} + b); });
  same("sub.sat.s32 d, a, b", +[](int32_t a, int32_t b) { return clamped(int64_t{a} - b); });
  same("mad.hi.sat.s32 d, a, b, c", +[](int32_t a, int32_t b, int32_t c) { return clamped((int64_t{a} * b >> 32) + c); });
  same("mul24.hi.s32 d, a, b", +[](int32_t a, int32_t b) -> int32_t { return int64_t{a << 8 >> 8} * (b << 8 >> 8) >> 16; });
  same("mad24.hi.u32 d, a, b, c", +[](uint32_t a, uint32_t b, uint32_t c) -> uint32_t { return (uint64_t{a & 0xffffff} * (b & 0xffffff) >> 16) + c; });
  same("sad.s32 d, a, b, c", +[](int32_t a, int32_t b, uint32_t c) -> uint32_t { return c + std::abs(int64_t{a} - b); });
  same("sad.u16 d, a, b, c", +[](uint16_t a, uint16_t b, uint16_t c) -> uint16_t { return c + std::abs(a - b); });
  same("dp4a.s32.u32 d, a, b, c", dot<int8_t, uint8_t, 0>);
  same("dp2a.lo.u32.s32 d, a, b, c", dot<uint16_t, int8_t, 0>);
  same("dp2a.hi.s32.s32 d, a, b, c", dot<int16_t, int8_t, 2>);
  same("vabsdiff4.u32.u32.u32 d, a, b, a", +[](uint32_t a, uint32_t b) { return piecewise<uint8_t>(a, b, [](int x, int y) { return std::abs(x - y); }); });
  same("vadd2.s32.s32.s32.sat d, a, b, a", +[](uint32_t a, uint32_t b) { return piecewise<int16_t>(a, b, [](int x, int y) { return std::clamp(x + y, SHRT_MIN, SHRT_MAX); }); });
  same("vmax4.u32.u32.u32.add d, a, b, c", +[](uint32_t a, uint32_t b, uint32_t c) { return dot<uint8_t, uint8_t, 0>(piecewise<uint8_t>(a, b, [](int x, int y) { return std::max(x, y); }), 0x01010101, c); });
  same("vshl.u32.u32.u32.clamp.add d, a, b, c", +[](uint32_t a, uint32_t b, uint32_t c) { return (b < 32 ? a << b : 0) + c; });
  same("vshr.u32.u32.u32.wrap d, a, b", +[](uint32_t a, uint32_t b) { return a >> b % 32; });
}

// The set bits at `base` and beyond it, nearest first.
int32_t nth_bit(uint32_t mask, uint32_t base, int32_t n) {
  base %= 32;
  n %= 8;
  std::vector<int32_t> places;
  for (uint32_t place = 0; place < 32; ++place) {
    if ((mask >> place & 1) != 0 && (place == base || (place > base ? n > 0 : n < 0))) places.push_back(static_cast<int32_t>(place));
  }
  if (n < 0) std::reverse(places.begin(), places.end());
  const std::size_t index = std::max(std::abs(n), 1) - 1;
  return index < places.size() ? places[index] : -1;
}

TEST(Instructions, MoreBitOperations) {
  same("lop3.b32 d, a, b, c, 0x1A", +[](uint32_t a, uint32_t b, uint32_t c) { return ((a & b) | c) ^ a; });
  same("cnot.b16 d, a", +[](uint16_t a) -> uint16_t { return a == 0; });
  same("and.b32 b, b, 31; rem.s32 c, c, 8; fns.b32 d, a, b, c", nth_bit);
  same("szext.wrap.s32 d, a, b", +[](int32_t a, uint32_t b) { return b % 32 == 0 ? 0 : a << (-b % 32) >> (-b % 32); });
  same("szext.clamp.u32 d, a, b", +[](uint32_t a, uint32_t b) { return b < 32 ? a % (1U << b) : a; });
  same("bmsk.wrap.b32 d, a, b", +[](uint32_t a, uint32_t b) { return ((1U << b % 32) - 1) << a % 32; });
  same("bmsk.clamp.b32 d, a, b", +[](uint32_t a, uint32_t b) { return a >= 32 ? 0 : (b >= 32 ? ~0U : (1U << b) - 1) << a; });
  same("prmt.b32.f4e d, a, b, c", +[](uint32_t a, uint32_t b, uint32_t c) -> uint32_t { return (uint64_t{b} << 32 | a) >> c % 4 * 8; });
  same("prmt.b32.rc8 d, a, b, c", +[](uint32_t a, uint32_t, uint32_t c) { return pieces_of<uint8_t>(a)[c % 4] * 0x01010101U; });
  same("slct.u64.f32 d, a, b, c", +[](uint64_t a, uint64_t b, float c) { return c >= 0 ? a : b; });
  same("testp.finite.f64 p, a; selp.b32 d, 1, 0, p", +[](double a) -> int { return std::isfinite(a); });
  same("testp.subnormal.f32 p, a; selp.b32 d, 1, 0, p", +[](float a) -> int { return std::fpclassify(a) == FP_SUBNORMAL; });
  same("testp.notanumber.f32 p, a; selp.b32 d, 1, 0, p", +[](float a) -> int { return std::isnan(a); });
  same("prefetch.global.L2 [at+4096]; ld.global.L1::evict_last.L2::128B.u32 d, [at]", +[](uint32_t a) { return a; });
}

// The host's side of half: its definition, and a search among all its values.
constexpr uint16_t infinity = 0x7C00;

double finite_value(int bits) {
  return bits < 1024 ? std::ldexp(bits, -24) : std::ldexp(1024 + bits % 1024, bits / 1024 - 25);
}

double value(uint16_t half) {
  const int bits = half & 0x7FFF;
  return std::copysign(bits < infinity ? finite_value(bits) : bits == infinity ? INFINITY : NAN, half == bits ? 1 : -1);
}

enum class Toward { nearest, zero, up };

uint16_t half_of(double exact, Toward toward = Toward::nearest) {
  if (std::isnan(exact)) return 0x7FFF;
  const double size = std::abs(exact);
  int below = 0;
  for (int step = 1 << 14; step > 0; step /= 2) {
    if (below + step < infinity && finite_value(below + step) <= size) below += step;
  }
  const double middle = (finite_value(below) + finite_value(below + 1)) / 2;
  const bool away = toward == Toward::nearest ? size > middle || (size == middle && below % 2 == 1) : toward == Toward::up && exact > finite_value(below);
  return (std::signbit(exact) ? 0x8000 : 0) | (away || std::isinf(exact) ? below + 1 : below);
}

double upper(uint32_t pair) { return value(pair >> 16); }
uint32_t pair_of(double low, double high) { return half_of(low) | uint32_t{half_of(high)} << 16; }
double flushed(double a) { return std::abs(a) < finite_value(1024) ? std::copysign(0, a) : a; }

TEST(Instructions, Half) {
  same("cvt.f32.f16 d, a", +[](uint16_t a) -> float { return value(a); });
  same("cvt.rn.f16.f32 d, a", +[](float a) { return half_of(a); });
  same("cvt.rn.f16.f64 d, a; setp.nan.f64 p, a, a; @p mov.b16 d, 0x7FFF", +[](double a) { return half_of(a); });
  same("cvt.rz.f16.f32 d, a", +[](float a) { return half_of(a, Toward::zero); });
  same("cvt.rp.f16.s32 d, a", +[](int32_t a) { return half_of(a, Toward::up); });
  same("cvt.rn.f16.u16 d, a", +[](uint16_t a) { return half_of(a); });
  same("cvt.rni.f16.f16 d, a", +[](uint16_t a) { return half_of(std::rint(value(a))); });
  same("cvt.rzi.s16.f16 d, a", +[](uint16_t a) -> int16_t { return std::isnan(value(a)) ? 0 : std::clamp<double>(value(a), SHRT_MIN, SHRT_MAX); });
  same("add.f16 d, a, b", +[](uint16_t a, uint16_t b) { return half_of(value(a) + value(b)); });
  same("sub.sat.f16 d, a, b", +[](uint16_t a, uint16_t b) { return half_of(value(a) > value(b) ? std::min(value(a) - value(b), 1.0) : 0); });
  same("mul.rn.f16x2 d, a, b", +[](uint32_t a, uint32_t b) { return pair_of(value(a) * value(b), upper(a) * upper(b)); });
  same("add.ftz.f16 d, a, b", +[](uint16_t a, uint16_t b) { return half_of(flushed(flushed(value(a)) + flushed(value(b)))); });
  same("fma.rn.f16 d, a, b, c", +[](uint16_t a, uint16_t b, uint16_t c) { return half_of(std::fma(value(a), value(b), value(c))); });
  same("abs.f16x2 d, a; neg.f16x2 d, d; add.f16x2 d, d, d", +[](uint32_t a) { return pair_of(-2 * std::abs(value(a)), -2 * std::abs(upper(a))); });
  same("setp.ltu.f16 p, a, b; selp.b32 d, 1, 0, p", +[](uint16_t a, uint16_t b) -> int { return !(value(a) >= value(b)); });
  same("setp.gt.f16x2 p|q, a, b; selp.b32 d, 1, 0, p; @q add.s32 d, d, 2", +[](uint32_t a, uint32_t b) { return (value(a) > value(b) ? 1 : 0) + (upper(a) > upper(b) ? 2 : 0); });
  same("set.le.f16x2.f16x2 d, a, b", +[](uint32_t a, uint32_t b) { return pair_of(value(a) <= value(b), upper(a) <= upper(b)); });
  same("set.ne.u32.f16x2 d, a, b", +[](uint32_t a, uint32_t b) { return (std::islessgreater(value(a), value(b)) ? 0xFFFF : 0) | (std::islessgreater(upper(a), upper(b)) ? 0xFFFF0000 : 0); });
  same("atom.add.noftz.f16x2 d, [at], b; ld.u32 d, [at]", +[](uint32_t a, uint32_t b) { return pair_of(value(a) + value(b), upper(a) + upper(b)); });
  same("red.add.noftz.f16 [at+2], b; ld.u32 d, [at]", +[](uint32_t a, uint16_t b) { return (a & 0xFFFF) | uint32_t{half_of(upper(a) + value(b))} << 16; });
  same("atom.cas.b16 d, [at], b, c; ld.u16 d, [at]", +[](uint16_t a, uint16_t b, uint16_t c) { return a == b ? c : a; });
}
// clang-format on

}  // namespace
}  // namespace parlabs::gpusim
