// The device's math functions that need no library.
#pragma once

#include "vector_types.h"

#define PARLABS_UNARY(name)                  \
  PARLABS_INTRINSIC float name##f(float x) { \
    return __builtin_##name##f(x);           \
  }                                          \
  PARLABS_INTRINSIC float name(float x) {    \
    return __builtin_##name##f(x);           \
  }                                          \
  PARLABS_INTRINSIC double name(double x) {  \
    return __builtin_##name(x);              \
  }
#define PARLABS_BINARY(name)                          \
  PARLABS_INTRINSIC float name##f(float x, float y) { \
    return __builtin_##name##f(x, y);                 \
  }                                                   \
  PARLABS_INTRINSIC float name(float x, float y) {    \
    return __builtin_##name##f(x, y);                 \
  }                                                   \
  PARLABS_INTRINSIC double name(double x, double y) { \
    return __builtin_##name(x, y);                    \
  }

PARLABS_UNARY(fabs)
PARLABS_UNARY(sqrt)
PARLABS_UNARY(floor)
PARLABS_UNARY(ceil)
PARLABS_UNARY(trunc)
PARLABS_UNARY(rint)
PARLABS_UNARY(round)
PARLABS_BINARY(fmin)
PARLABS_BINARY(fmax)
PARLABS_BINARY(copysign)
#undef PARLABS_UNARY
#undef PARLABS_BINARY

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
