// The device's math functions: single instructions, or calls that the simulator serves.
#pragma once

#include "vector_types.h"

// clang-format off
#define PARLABS_UNARY(name, prefix)                                                  \
  PARLABS_INTRINSIC float name##f(float x) { return prefix##name##f(x); }            \
  PARLABS_INTRINSIC float name(float x) { return prefix##name##f(x); }               \
  PARLABS_INTRINSIC double name(double x) { return prefix##name(x); }                \
  PARLABS_INTRINSIC double name(int x) { return prefix##name(x); }                   \
  PARLABS_INTRINSIC double name(unsigned x) { return prefix##name(x); }
#define PARLABS_BINARY(name, prefix)                                                 \
  PARLABS_INTRINSIC float name##f(float x, float y) { return prefix##name##f(x, y); } \
  PARLABS_INTRINSIC float name(float x, float y) { return prefix##name##f(x, y); }   \
  PARLABS_INTRINSIC double name(double x, double y) { return prefix##name(x, y); }
#define PARLABS_UNARY_CALL(name)                                                     \
  extern "C" __device__ float __nv_##name##f(float);                                 \
  extern "C" __device__ double __nv_##name(double);                                  \
  PARLABS_UNARY(name, __nv_)
#define PARLABS_BINARY_CALL(name)                                                    \
  extern "C" __device__ float __nv_##name##f(float, float);                          \
  extern "C" __device__ double __nv_##name(double, double);                          \
  PARLABS_BINARY(name, __nv_)
// clang-format on

PARLABS_UNARY(ceil, __builtin_)
PARLABS_UNARY(fabs, __builtin_)
PARLABS_UNARY(floor, __builtin_)
PARLABS_UNARY(rint, __builtin_)
PARLABS_UNARY(round, __builtin_)
PARLABS_UNARY(sqrt, __builtin_)
PARLABS_UNARY(trunc, __builtin_)
PARLABS_BINARY(copysign, __builtin_)
PARLABS_BINARY(fmax, __builtin_)
PARLABS_BINARY(fmin, __builtin_)
PARLABS_UNARY_CALL(cos)
PARLABS_UNARY_CALL(exp)
PARLABS_UNARY_CALL(exp2)
PARLABS_UNARY_CALL(log)
PARLABS_UNARY_CALL(log10)
PARLABS_UNARY_CALL(log2)
PARLABS_UNARY_CALL(sin)
PARLABS_UNARY_CALL(tan)
PARLABS_UNARY_CALL(tanh)
PARLABS_BINARY_CALL(fmod)
PARLABS_BINARY_CALL(pow)
#undef PARLABS_UNARY
#undef PARLABS_BINARY
#undef PARLABS_UNARY_CALL
#undef PARLABS_BINARY_CALL

PARLABS_INTRINSIC float fmaf(float x, float y, float z) {
  return __builtin_fmaf(x, y, z);
}
PARLABS_INTRINSIC double fma(double x, double y, double z) {
  return __builtin_fma(x, y, z);
}
PARLABS_INTRINSIC int abs(int x) {
  return x < 0 ? -x : x;
}

#include <math.h>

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
