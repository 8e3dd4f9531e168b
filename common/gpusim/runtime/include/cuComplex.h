// Complex numbers in the style of C, for the host and the device.
#pragma once

#include "cuda_runtime.h"

// clang-format off
#define PARLABS_COMPLEX(Z, T, f)                                                              \
  typedef T##2 Z;                                                                             \
  PARLABS_ANYWHERE Z make_##Z(T real, T imaginary) { return {real, imaginary}; }              \
  PARLABS_ANYWHERE T cuCreal##f(Z a) { return a.x; }                                          \
  PARLABS_ANYWHERE T cuCimag##f(Z a) { return a.y; }                                          \
  PARLABS_ANYWHERE T cuCabs##f(Z a) { return hypot##f(a.x, a.y); }                            \
  PARLABS_ANYWHERE Z cuConj##f(Z a) { return {a.x, -a.y}; }                                   \
  PARLABS_ANYWHERE Z cuCadd##f(Z a, Z b) { return {a.x + b.x, a.y + b.y}; }                   \
  PARLABS_ANYWHERE Z cuCsub##f(Z a, Z b) { return {a.x - b.x, a.y - b.y}; }                   \
  PARLABS_ANYWHERE Z cuCmul##f(Z a, Z b) { return {a.x * b.x - a.y * b.y, a.x * b.y + a.y * b.x}; } \
  PARLABS_ANYWHERE Z cuCfma##f(Z a, Z b, Z c) { return cuCadd##f(cuCmul##f(a, b), c); }       \
  PARLABS_ANYWHERE Z cuCdiv##f(Z a, Z b) {                                                    \
    const T length = cuCabs##f(b);                                                            \
    return cuCmul##f({a.x / length, a.y / length}, {b.x / length, -b.y / length});            \
  }
PARLABS_COMPLEX(cuFloatComplex, float, f)
PARLABS_COMPLEX(cuDoubleComplex, double, )
#undef PARLABS_COMPLEX

typedef cuFloatComplex cuComplex;
PARLABS_ANYWHERE cuComplex make_cuComplex(float real, float imaginary) { return {real, imaginary}; }
PARLABS_ANYWHERE cuDoubleComplex cuComplexFloatToDouble(cuComplex a) { return {a.x, a.y}; }
PARLABS_ANYWHERE cuComplex cuComplexDoubleToFloat(cuDoubleComplex a) { return make_cuComplex(a.x, a.y); }
// clang-format on
