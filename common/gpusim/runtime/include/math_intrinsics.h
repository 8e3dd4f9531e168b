// The device's fast math functions, and the operations whose names say how they round.
#pragma once

// clang-format off
PARLABS_INTRINSIC float __sinf(float x) { return sinf(x); }
PARLABS_INTRINSIC float __cosf(float x) { return cosf(x); }
PARLABS_INTRINSIC float __tanf(float x) { return tanf(x); }
PARLABS_INTRINSIC float __tanhf(float x) { return tanhf(x); }
PARLABS_INTRINSIC void __sincosf(float x, float* sine, float* cosine) { sincosf(x, sine, cosine); }
PARLABS_INTRINSIC float __expf(float x) { return expf(x); }
PARLABS_INTRINSIC float __exp10f(float x) { return exp10f(x); }
PARLABS_INTRINSIC float __logf(float x) { return logf(x); }
PARLABS_INTRINSIC float __log2f(float x) { return log2f(x); }
PARLABS_INTRINSIC float __log10f(float x) { return log10f(x); }
PARLABS_INTRINSIC float __powf(float x, float y) { return exp2f(y * log2f(x)); }
PARLABS_INTRINSIC float __fdividef(float x, float y) { return x / y; }
PARLABS_INTRINSIC float __saturatef(float x) { return x > 0 ? fminf(x, 1) : 0; }
PARLABS_INTRINSIC float __frsqrt_rn(float x) { return rsqrt(double{x}); }

// In assembly, so that the compiler fuses none of them with its neighbours.
#define PARLABS_ONE(name, instruction, To, to, From, from)                               \
  PARLABS_INTRINSIC To name(From x) {                                                    \
    To result;                                                                           \
    asm(instruction " %0, %1;" : "=" to(result) : from(x));                              \
    return result;                                                                       \
  }
#define PARLABS_TWO(name, instruction, T, r)                                             \
  PARLABS_INTRINSIC T name(T x, T y) {                                                   \
    asm(instruction " %0, %0, %1;" : "+" r(x) : r(y));                                   \
    return x;                                                                            \
  }
#define PARLABS_THREE(name, instruction, T, r)                                           \
  PARLABS_INTRINSIC T name(T x, T y, T z) {                                              \
    asm(instruction " %0, %0, %1, %2;" : "+" r(x) : r(y), r(z));                         \
    return x;                                                                            \
  }
#define PARLABS_INTEGER(name, Integer, type, r, suffix, mode)                            \
  PARLABS_ONE(__float2##name##suffix, "cvt" mode "i" type ".f32", Integer, r, float, "f")   \
  PARLABS_ONE(__double2##name##suffix, "cvt" mode "i" type ".f64", Integer, r, double, "d") \
  PARLABS_ONE(__##name##2float##suffix, "cvt" mode ".f32" type, float, "f", Integer, r)     \
  PARLABS_ONE(__##name##2double##suffix, "cvt" mode ".f64" type, double, "d", Integer, r)
#define PARLABS_REAL(letter, T, type, r, suffix, mode)                                   \
  PARLABS_TWO(__##letter##add##suffix, "add" mode type, T, r)                            \
  PARLABS_TWO(__##letter##sub##suffix, "sub" mode type, T, r)                            \
  PARLABS_TWO(__##letter##mul##suffix, "mul" mode type, T, r)                            \
  PARLABS_TWO(__##letter##div##suffix, "div" mode type, T, r)                            \
  PARLABS_ONE(__##letter##rcp##suffix, "rcp" mode type, T, r, T, r)                      \
  PARLABS_ONE(__##letter##sqrt##suffix, "sqrt" mode type, T, r, T, r)
#define PARLABS_ROUNDING(suffix, mode)                                                   \
  PARLABS_REAL(f, float, ".f32", "f", suffix, mode)                                      \
  PARLABS_REAL(d, double, ".f64", "d", suffix, mode)                                     \
  PARLABS_THREE(__fmaf##suffix, "fma" mode ".f32", float, "f")                           \
  PARLABS_THREE(__fmaf_ieee##suffix, "fma" mode ".f32", float, "f")                      \
  PARLABS_THREE(__fma##suffix, "fma" mode ".f64", double, "d")                           \
  PARLABS_ONE(__double2float##suffix, "cvt" mode ".f32.f64", float, "f", double, "d")    \
  PARLABS_INTEGER(int, int, ".s32", "r", suffix, mode)                                   \
  PARLABS_INTEGER(uint, unsigned, ".u32", "r", suffix, mode)                             \
  PARLABS_INTEGER(ll, long long, ".s64", "l", suffix, mode)                              \
  PARLABS_INTEGER(ull, unsigned long long, ".u64", "l", suffix, mode)
// clang-format on

PARLABS_ROUNDING(_rn, ".rn")
PARLABS_ROUNDING(_rz, ".rz")
PARLABS_ROUNDING(_ru, ".rp")
PARLABS_ROUNDING(_rd, ".rm")
#undef PARLABS_ONE
#undef PARLABS_TWO
#undef PARLABS_THREE
#undef PARLABS_INTEGER
#undef PARLABS_REAL
#undef PARLABS_ROUNDING
