// The device's math functions: single instructions, or calls that the simulator serves.
#pragma once

#include "vector_types.h"

// clang-format off
// As in C++, an integer counts as a double.
#define PARLABS_UNARY(name, prefix)                                                     \
  PARLABS_INTRINSIC auto name##f(float x) { return prefix##name##f(x); }                \
  PARLABS_INTRINSIC auto name(float x) { return prefix##name##f(x); }                   \
  PARLABS_INTRINSIC auto name(double x) { return prefix##name(x); }                     \
  PARLABS_INTRINSIC auto name(int x) { return prefix##name(x); }                        \
  PARLABS_INTRINSIC auto name(unsigned x) { return prefix##name(x); }                   \
  PARLABS_INTRINSIC auto name(long x) { return prefix##name(x); }                       \
  PARLABS_INTRINSIC auto name(unsigned long x) { return prefix##name(x); }              \
  PARLABS_INTRINSIC auto name(long long x) { return prefix##name(x); }                  \
  PARLABS_INTRINSIC auto name(unsigned long long x) { return prefix##name(x); }
#define PARLABS_BINARY(name, prefix)                                                    \
  PARLABS_INTRINSIC float name##f(float x, float y) { return prefix##name##f(x, y); }   \
  PARLABS_INTRINSIC float name(float x, float y) { return prefix##name##f(x, y); }      \
  PARLABS_INTRINSIC double name(double x, double y) { return prefix##name(x, y); }
#define PARLABS_UNARY_CALL(name)                                                        \
  extern "C" __device__ __attribute__((const)) float __nv_##name##f(float);             \
  extern "C" __device__ __attribute__((const)) double __nv_##name(double);              \
  PARLABS_UNARY(name, __nv_)
#define PARLABS_BINARY_CALL(name)                                                       \
  extern "C" __device__ __attribute__((const)) float __nv_##name##f(float, float);      \
  extern "C" __device__ __attribute__((const)) double __nv_##name(double, double);      \
  PARLABS_BINARY(name, __nv_)

PARLABS_UNARY(ceil, __builtin_)
PARLABS_UNARY(fabs, __builtin_)
PARLABS_UNARY(floor, __builtin_)
PARLABS_UNARY(nearbyint, __builtin_)
PARLABS_UNARY(rint, __builtin_)
PARLABS_UNARY(round, __builtin_)
PARLABS_UNARY(sqrt, __builtin_)
PARLABS_UNARY(trunc, __builtin_)
PARLABS_BINARY(copysign, __builtin_)
PARLABS_BINARY(fmax, __builtin_)
PARLABS_BINARY(fmin, __builtin_)

PARLABS_UNARY_CALL(cos) PARLABS_UNARY_CALL(sin) PARLABS_UNARY_CALL(tan)
PARLABS_UNARY_CALL(acos) PARLABS_UNARY_CALL(asin) PARLABS_UNARY_CALL(atan)
PARLABS_UNARY_CALL(cosh) PARLABS_UNARY_CALL(sinh) PARLABS_UNARY_CALL(tanh)
PARLABS_UNARY_CALL(acosh) PARLABS_UNARY_CALL(asinh) PARLABS_UNARY_CALL(atanh)
PARLABS_UNARY_CALL(cospi) PARLABS_UNARY_CALL(sinpi) PARLABS_UNARY_CALL(cbrt)
PARLABS_UNARY_CALL(exp) PARLABS_UNARY_CALL(exp2) PARLABS_UNARY_CALL(exp10)
PARLABS_UNARY_CALL(log) PARLABS_UNARY_CALL(log2) PARLABS_UNARY_CALL(log10)
PARLABS_UNARY_CALL(expm1) PARLABS_UNARY_CALL(log1p) PARLABS_UNARY_CALL(logb)
PARLABS_UNARY_CALL(erf) PARLABS_UNARY_CALL(erfc) PARLABS_UNARY_CALL(erfcx)
PARLABS_UNARY_CALL(erfinv) PARLABS_UNARY_CALL(erfcinv)
PARLABS_UNARY_CALL(normcdf) PARLABS_UNARY_CALL(normcdfinv)
PARLABS_UNARY_CALL(lgamma) PARLABS_UNARY_CALL(tgamma)
PARLABS_UNARY_CALL(j0) PARLABS_UNARY_CALL(j1) PARLABS_UNARY_CALL(y0)
PARLABS_UNARY_CALL(y1) PARLABS_UNARY_CALL(cyl_bessel_i0) PARLABS_UNARY_CALL(cyl_bessel_i1)
PARLABS_BINARY_CALL(atan2) PARLABS_BINARY_CALL(hypot) PARLABS_BINARY_CALL(pow)
PARLABS_BINARY_CALL(fmod) PARLABS_BINARY_CALL(remainder)
PARLABS_BINARY_CALL(fdim) PARLABS_BINARY_CALL(nextafter)

// Those of other shapes, with an f at the end of their names for float.
#define PARLABS_OF_OTHER_SHAPES(T, f)                                                                 \
  extern "C" __device__ int __nv_ilogb##f(T);                                                         \
  extern "C" __device__ int __nv_quotient_bits##f(T, T);                                              \
  extern "C" __device__ T __nv_ldexp##f(T, int);                                                      \
  extern "C" __device__ T __nv_jn##f(int, T);                                                         \
  extern "C" __device__ T __nv_yn##f(int, T);                                                         \
  PARLABS_WITH_SUFFIX(T, f, f)
#define PARLABS_WITH_SUFFIX(T, f, s)                                                                  \
  PARLABS_INTRINSIC T fma##s(T x, T y, T z) { return __builtin_fma##f(x, y, z); }                     \
  PARLABS_INTRINSIC T rsqrt##s(T x) { return 1 / sqrt(x); }                                           \
  PARLABS_INTRINSIC T rcbrt##s(T x) { return 1 / cbrt(x); }                                           \
  PARLABS_INTRINSIC T rhypot##s(T x, T y) { return 1 / hypot(x, y); }                                 \
  PARLABS_INTRINSIC T norm3d##s(T x, T y, T z) { return hypot(hypot(x, y), z); }                      \
  PARLABS_INTRINSIC T norm4d##s(T x, T y, T z, T w) { return hypot(hypot(x, y), hypot(z, w)); }       \
  PARLABS_INTRINSIC T rnorm3d##s(T x, T y, T z) { return 1 / norm3d##s(x, y, z); }                    \
  PARLABS_INTRINSIC T rnorm4d##s(T x, T y, T z, T w) { return 1 / norm4d##s(x, y, z, w); }            \
  PARLABS_INTRINSIC T norm##s(int n, const T* x) {                                                    \
    T length = 0;                                                                                     \
    while (n > 0) length = hypot(length, x[--n]);                                                     \
    return length;                                                                                    \
  }                                                                                                   \
  PARLABS_INTRINSIC T rnorm##s(int n, const T* x) { return 1 / norm##s(n, x); }                       \
  PARLABS_INTRINSIC long lrint##s(T x) { return rint(x); }                                            \
  PARLABS_INTRINSIC long lround##s(T x) { return round(x); }                                          \
  PARLABS_INTRINSIC long long llrint##s(T x) { return rint(x); }                                      \
  PARLABS_INTRINSIC long long llround##s(T x) { return round(x); }                                    \
  PARLABS_INTRINSIC int ilogb##s(T x) { return __nv_ilogb##f(x); }                                    \
  PARLABS_INTRINSIC T ldexp##s(T x, int n) { return __nv_ldexp##f(x, n); }                            \
  PARLABS_INTRINSIC T scalbn##s(T x, int n) { return __nv_ldexp##f(x, n); }                           \
  PARLABS_INTRINSIC T scalbln##s(T x, long n) { return __nv_ldexp##f(x, n < -9999 ? -9999 : n > 9999 ? 9999 : n); } \
  PARLABS_INTRINSIC T jn##s(int n, T x) { return __nv_jn##f(n, x); }                                  \
  PARLABS_INTRINSIC T yn##s(int n, T x) { return __nv_yn##f(n, x); }                                  \
  PARLABS_INTRINSIC void sincos##s(T x, T* sine, T* cosine) { *sine = sin(x), *cosine = cos(x); }     \
  PARLABS_INTRINSIC void sincospi##s(T x, T* sine, T* cosine) { *sine = sinpi(x), *cosine = cospi(x); } \
  PARLABS_INTRINSIC T modf##s(T x, T* whole) {                                                        \
    *whole = trunc(x);                                                                                \
    return copysign(x == *whole ? T(0) : x - *whole, x);                                              \
  }                                                                                                   \
  PARLABS_INTRINSIC T frexp##s(T x, int* exponent) {                                                  \
    *exponent = x != 0 && __builtin_isfinite(x) ? __nv_ilogb##f(x) + 1 : 0;                           \
    return __nv_ldexp##f(x, -*exponent);                                                              \
  }                                                                                                   \
  PARLABS_INTRINSIC T remquo##s(T x, T y, int* quotient) {                                            \
    *quotient = __nv_quotient_bits##f(x, y);                                                          \
    return remainder(x, y);                                                                           \
  }
PARLABS_OF_OTHER_SHAPES(float, f)
PARLABS_OF_OTHER_SHAPES(double, )
PARLABS_WITH_SUFFIX(float, f, )

PARLABS_INTRINSIC float fdividef(float x, float y) { return x / y; }
PARLABS_INTRINSIC float nanf(const char*) { return __builtin_nanf(""); }
PARLABS_INTRINSIC double nan(const char*) { return __builtin_nan(""); }
PARLABS_INTRINSIC int abs(int x) { return x < 0 ? -x : x; }
PARLABS_INTRINSIC long abs(long x) { return x < 0 ? -x : x; }
PARLABS_INTRINSIC long long abs(long long x) { return x < 0 ? -x : x; }
PARLABS_INTRINSIC long labs(long x) { return abs(x); }
PARLABS_INTRINSIC long long llabs(long long x) { return abs(x); }
// clang-format on
#undef PARLABS_UNARY
#undef PARLABS_BINARY
#undef PARLABS_UNARY_CALL
#undef PARLABS_BINARY_CALL
#undef PARLABS_OF_OTHER_SHAPES
#undef PARLABS_WITH_SUFFIX

#include <math.h>

// CUDA gives the host these too, and so does the C library from glibc 2.42 on.
#if !__GLIBC_PREREQ(2, 42)
inline float rsqrtf(float x) {
  return 1 / sqrtf(x);
}
inline double rsqrt(double x) {
  return 1 / sqrt(x);
}
#endif

// Of mixed operands, as in min(n, blockDim.x), the result has the second of these types.
// clang-format off
#define PARLABS_EXTREMES(Result, A, B)                                          \
  PARLABS_ANYWHERE Result min(A a, B b) { return b < a || a != a ? b : a; }     \
  PARLABS_ANYWHERE Result max(A a, B b) { return b > a || a != a ? b : a; }
// clang-format on
#define PARLABS_MIXED_EXTREMES(Narrow, Wide) \
  PARLABS_EXTREMES(Narrow, Narrow, Narrow)   \
  PARLABS_EXTREMES(Wide, Wide, Wide)         \
  PARLABS_EXTREMES(Wide, Narrow, Wide)       \
  PARLABS_EXTREMES(Wide, Wide, Narrow)

PARLABS_MIXED_EXTREMES(int, unsigned)
PARLABS_MIXED_EXTREMES(long, unsigned long)
PARLABS_MIXED_EXTREMES(long long, unsigned long long)
PARLABS_MIXED_EXTREMES(float, double)
#undef PARLABS_MIXED_EXTREMES
#undef PARLABS_EXTREMES

// clang-format off
PARLABS_ANYWHERE unsigned umin(unsigned a, unsigned b) { return min(a, b); }
PARLABS_ANYWHERE unsigned umax(unsigned a, unsigned b) { return max(a, b); }
PARLABS_ANYWHERE long long llmin(long long a, long long b) { return min(a, b); }
PARLABS_ANYWHERE long long llmax(long long a, long long b) { return max(a, b); }
PARLABS_ANYWHERE unsigned long long ullmin(unsigned long long a, unsigned long long b) { return min(a, b); }
PARLABS_ANYWHERE unsigned long long ullmax(unsigned long long a, unsigned long long b) { return max(a, b); }
// clang-format on
