// half and half2. Each operation is done on doubles, where it is exact or nearly, and then rounded.
#pragma once

#include "cuda_runtime.h"

// The host borrows the simulator's conversions.
namespace parlabs::gpusim {
double from_half(unsigned short bits);
unsigned short to_half(double value);
}  // namespace parlabs::gpusim

// clang-format off
struct __half {
  unsigned short __x;

  __half() = default;
  PARLABS_ANYWHERE __half(double value) {
#ifdef __CUDA_ARCH__
    asm("cvt.rn.f16.f64 %0, %1;" : "=h"(__x) : "d"(value));
#else
    __x = parlabs::gpusim::to_half(value);
#endif
  }
  PARLABS_ANYWHERE operator float() const {
#ifdef __CUDA_ARCH__
    float value;
    asm("cvt.f32.f16 %0, %1;" : "=f"(value) : "h"(__x));
    return value;
#else
    return parlabs::gpusim::from_half(__x);
#endif
  }
};

struct alignas(4) __half2 {
  __half x, y;
};

typedef __half half;
typedef __half2 half2;

PARLABS_ANYWHERE half __float2half(float a) { return a; }
PARLABS_ANYWHERE half __float2half_rn(float a) { return a; }
PARLABS_ANYWHERE half __double2half(double a) { return a; }
PARLABS_ANYWHERE half __int2half_rn(int a) { return a; }
PARLABS_ANYWHERE half __uint2half_rn(unsigned a) { return a; }
PARLABS_ANYWHERE float __half2float(half a) { return a; }
PARLABS_INTRINSIC int __half2int_rn(half a) { return __float2int_rn(a); }
PARLABS_INTRINSIC int __half2int_rz(half a) { return __float2int_rz(a); }
PARLABS_ANYWHERE unsigned short __half_as_ushort(half a) { return a.__x; }
PARLABS_ANYWHERE short __half_as_short(half a) { return a.__x; }
PARLABS_ANYWHERE half __ushort_as_half(unsigned short a) { return __builtin_bit_cast(half, a); }
PARLABS_ANYWHERE half __short_as_half(short a) { return __builtin_bit_cast(half, a); }

PARLABS_ANYWHERE half2 make_half2(half low, half high) { return {low, high}; }
PARLABS_ANYWHERE half2 __halves2half2(half low, half high) { return {low, high}; }
PARLABS_ANYWHERE half2 __floats2half2_rn(float low, float high) { return {low, high}; }
PARLABS_ANYWHERE half2 __float22half2_rn(float2 a) { return {a.x, a.y}; }
PARLABS_ANYWHERE half2 __float2half2_rn(float a) { return {a, a}; }
PARLABS_ANYWHERE half2 __half2half2(half a) { return {a, a}; }
PARLABS_ANYWHERE half2 __lowhigh2highlow(half2 a) { return {a.y, a.x}; }
PARLABS_ANYWHERE float2 __half22float2(half2 a) { return {a.x, a.y}; }
PARLABS_ANYWHERE half __low2half(half2 a) { return a.x; }
PARLABS_ANYWHERE half __high2half(half2 a) { return a.y; }
PARLABS_ANYWHERE float __low2float(half2 a) { return a.x; }
PARLABS_ANYWHERE float __high2float(half2 a) { return a.y; }

#define PARLABS_ARITHMETIC(name, pairs, sign)                                                   \
  PARLABS_ANYWHERE half name(half a, half b) { return double(a) sign double(b); }               \
  PARLABS_ANYWHERE half2 pairs(half2 a, half2 b) { return {name(a.x, b.x), name(a.y, b.y)}; }   \
  PARLABS_ANYWHERE half operator sign(half a, half b) { return name(a, b); }                    \
  PARLABS_ANYWHERE half2 operator sign(half2 a, half2 b) { return pairs(a, b); }                \
  PARLABS_ANYWHERE half& operator sign##=(half& a, half b) { return a = a sign b; }             \
  PARLABS_ANYWHERE half2& operator sign##=(half2& a, half2 b) { return a = a sign b; }
PARLABS_ARITHMETIC(__hadd, __hadd2, +)
PARLABS_ARITHMETIC(__hsub, __hsub2, -)
PARLABS_ARITHMETIC(__hmul, __hmul2, *)
PARLABS_ARITHMETIC(__hdiv, __h2div, /)
#undef PARLABS_ARITHMETIC

PARLABS_ANYWHERE half __hfma(half a, half b, half c) { return double(a) * double(b) + double(c); }
PARLABS_ANYWHERE half2 __hfma2(half2 a, half2 b, half2 c) { return {__hfma(a.x, b.x, c.x), __hfma(a.y, b.y, c.y)}; }
PARLABS_ANYWHERE half __hmin(half a, half b) { return fminf(a, b); }
PARLABS_ANYWHERE half __hmax(half a, half b) { return fmaxf(a, b); }
PARLABS_ANYWHERE half2 __hmin2(half2 a, half2 b) { return {__hmin(a.x, b.x), __hmin(a.y, b.y)}; }
PARLABS_ANYWHERE half2 __hmax2(half2 a, half2 b) { return {__hmax(a.x, b.x), __hmax(a.y, b.y)}; }
PARLABS_ANYWHERE bool __hisnan(half a) { return __builtin_isnan(float(a)); }
PARLABS_ANYWHERE int __hisinf(half a) { return __builtin_isinf_sign(float(a)); }

#define PARLABS_FUNCTION(where, name, pairs, of_float)                   \
  where half name(half a) { return of_float(float(a)); }                 \
  where half2 pairs(half2 a) { return {name(a.x), name(a.y)}; }
PARLABS_FUNCTION(PARLABS_ANYWHERE, __hneg, __hneg2, -)
PARLABS_FUNCTION(PARLABS_ANYWHERE, __habs, __habs2, fabsf)
PARLABS_FUNCTION(PARLABS_INTRINSIC, hrcp, h2rcp, 1 /)
#define PARLABS_MATH(name) PARLABS_FUNCTION(PARLABS_INTRINSIC, h##name, h2##name, name##f)
PARLABS_MATH(ceil) PARLABS_MATH(floor) PARLABS_MATH(rint) PARLABS_MATH(trunc) PARLABS_MATH(sqrt)
PARLABS_MATH(rsqrt) PARLABS_MATH(exp) PARLABS_MATH(exp2) PARLABS_MATH(exp10) PARLABS_MATH(log)
PARLABS_MATH(log2) PARLABS_MATH(log10) PARLABS_MATH(sin) PARLABS_MATH(cos) PARLABS_MATH(tanh)
#undef PARLABS_MATH
#undef PARLABS_FUNCTION
PARLABS_ANYWHERE half operator-(half a) { return __hneg(a); }
PARLABS_ANYWHERE half2 operator-(half2 a) { return __hneg2(a); }

// The operators compare halves as floats.
#define PARLABS_COMPARISON(name, holds)                                                             \
  PARLABS_ANYWHERE bool __h##name(half a, half b) { return holds; }                                 \
  PARLABS_ANYWHERE half2 __h##name##2(half2 a, half2 b) { return {__h##name(a.x, b.x), __h##name(a.y, b.y)}; } \
  PARLABS_ANYWHERE bool __hb##name##2(half2 a, half2 b) { return __h##name(a.x, b.x) && __h##name(a.y, b.y); }
PARLABS_COMPARISON(eq, a == b)
PARLABS_COMPARISON(ne, a < b || a > b)
PARLABS_COMPARISON(lt, a < b)
PARLABS_COMPARISON(le, a <= b)
PARLABS_COMPARISON(gt, a > b)
PARLABS_COMPARISON(ge, a >= b)
#undef PARLABS_COMPARISON

#define PARLABS_SHUFFLE(name, Lane, T, Bits)                                                        \
  PARLABS_INTRINSIC T name(unsigned mask, T value, Lane lane, int width = 32) {                     \
    return __builtin_bit_cast(T, (Bits)name(mask, __builtin_bit_cast(Bits, value), lane, width));    \
  }
#define PARLABS_TOGETHER(T, Bits, type, r)                                                          \
  PARLABS_SHUFFLE(__shfl_sync, int, T, Bits)                                                        \
  PARLABS_SHUFFLE(__shfl_up_sync, unsigned, T, Bits)                                                \
  PARLABS_SHUFFLE(__shfl_down_sync, unsigned, T, Bits)                                              \
  PARLABS_SHUFFLE(__shfl_xor_sync, int, T, Bits)                                                    \
  PARLABS_INTRINSIC T atomicAdd(T* at, T value) {                                                   \
    Bits old;                                                                                       \
    asm volatile("atom.add.noftz" type " %0, [%1], %2;" : "=" r(old) : "l"(at), r(__builtin_bit_cast(Bits, value)) : "memory"); \
    return __builtin_bit_cast(T, old);                                                              \
  }
PARLABS_TOGETHER(half, unsigned short, ".f16", "h")
PARLABS_TOGETHER(half2, unsigned, ".f16x2", "r")
#undef PARLABS_TOGETHER
#undef PARLABS_SHUFFLE
// clang-format on
