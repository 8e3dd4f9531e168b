// The device's atomic operations.
#pragma once

// These are assembly because clang turns some of its own atomics into plain accesses: an exchange
// whose result is unused, or the addition of 0.
// clang-format off
#define PARLABS_IN_SCOPE(name, T, r, instruction, operand)                              \
  PARLABS_INTRINSIC T name(T* at, T value) {                                            \
    asm volatile("atom." instruction " %0, [%1], %2;" : "=" r(value) : "l"(at), r(operand) : "memory"); \
    return value;                                                                       \
  }
#define PARLABS_ATOMIC(name, T, r, instruction, operand)                                \
  PARLABS_IN_SCOPE(name, T, r, instruction, operand)                                    \
  PARLABS_IN_SCOPE(name##_block, T, r, "cta." instruction, operand)                     \
  PARLABS_IN_SCOPE(name##_system, T, r, "sys." instruction, operand)
#define PARLABS_SWAP(name, T, r, instruction)                                           \
  PARLABS_INTRINSIC T name(T* at, T expected, T value) {                                \
    asm volatile("atom." instruction " %0, [%1], %0, %2;" : "+" r(expected) : "l"(at), r(value) : "memory"); \
    return expected;                                                                    \
  }
#define PARLABS_ORDER_AND_LOGIC(T, r, sign, bits)                                       \
  PARLABS_ATOMIC(atomicMin, T, r, "min." sign bits, value)                              \
  PARLABS_ATOMIC(atomicMax, T, r, "max." sign bits, value)                              \
  PARLABS_ATOMIC(atomicAnd, T, r, "and.b" bits, value)                                  \
  PARLABS_ATOMIC(atomicOr, T, r, "or.b" bits, value)                                    \
  PARLABS_ATOMIC(atomicXor, T, r, "xor.b" bits, value)
#define PARLABS_INTEGER_ATOMICS(T, r, sign, bits)                                       \
  PARLABS_ORDER_AND_LOGIC(T, r, sign, bits)                                             \
  PARLABS_ATOMIC(atomicAdd, T, r, "add." sign bits, value)                              \
  PARLABS_ATOMIC(atomicSub, T, r, "add." sign bits, -value)                             \
  PARLABS_ATOMIC(atomicExch, T, r, "exch.b" bits, value)                                \
  PARLABS_SWAP(atomicCAS, T, r, "cas.b" bits)                                           \
  PARLABS_SWAP(atomicCAS_block, T, r, "cta.cas.b" bits)                                 \
  PARLABS_SWAP(atomicCAS_system, T, r, "sys.cas.b" bits)
PARLABS_INTEGER_ATOMICS(int, "r", "s", "32")
PARLABS_INTEGER_ATOMICS(unsigned, "r", "u", "32")
PARLABS_INTEGER_ATOMICS(unsigned long long, "l", "u", "64")
PARLABS_ORDER_AND_LOGIC(long long, "l", "s", "64")
PARLABS_SWAP(atomicCAS, unsigned short, "h", "cas.b16")
PARLABS_ATOMIC(atomicAdd, float, "f", "add.f32", value)
PARLABS_ATOMIC(atomicAdd, double, "d", "add.f64", value)
PARLABS_ATOMIC(atomicExch, float, "f", "exch.b32", value)
PARLABS_ATOMIC(atomicInc, unsigned, "r", "inc.u32", value)
PARLABS_ATOMIC(atomicDec, unsigned, "r", "dec.u32", value)
#undef PARLABS_IN_SCOPE
#undef PARLABS_ATOMIC
#undef PARLABS_SWAP
#undef PARLABS_ORDER_AND_LOGIC
#undef PARLABS_INTEGER_ATOMICS
// clang-format on
