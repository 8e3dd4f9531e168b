// The device's atomic operations. The simulator treats all scopes alike.
#pragma once

// clang-format off
#define PARLABS_ATOMIC(name, T, expression)                                             \
  PARLABS_INTRINSIC T name(T* at, T value) { return expression; }                       \
  PARLABS_INTRINSIC T name##_block(T* at, T value) { return name(at, value); }          \
  PARLABS_INTRINSIC T name##_system(T* at, T value) { return name(at, value); }
#define PARLABS_SWAP(name, T)                                                           \
  PARLABS_INTRINSIC T name(T* at, T expected, T value) {                                \
    __atomic_compare_exchange_n(at, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return expected;                                                                    \
  }
#define PARLABS_INTEGER_ATOMICS(T)                                                      \
  PARLABS_ATOMIC(atomicAdd, T, __atomic_fetch_add(at, value, __ATOMIC_RELAXED))         \
  PARLABS_ATOMIC(atomicSub, T, __atomic_fetch_sub(at, value, __ATOMIC_RELAXED))         \
  PARLABS_ATOMIC(atomicExch, T, __atomic_exchange_n(at, value, __ATOMIC_RELAXED))       \
  PARLABS_SWAP(atomicCAS, T)                                                            \
  PARLABS_SWAP(atomicCAS_block, T)                                                      \
  PARLABS_SWAP(atomicCAS_system, T)                                                     \
  PARLABS_ORDER_AND_LOGIC(T)
#define PARLABS_ORDER_AND_LOGIC(T)                                                      \
  PARLABS_ATOMIC(atomicMin, T, __atomic_fetch_min(at, value, __ATOMIC_RELAXED))         \
  PARLABS_ATOMIC(atomicMax, T, __atomic_fetch_max(at, value, __ATOMIC_RELAXED))         \
  PARLABS_ATOMIC(atomicAnd, T, __atomic_fetch_and(at, value, __ATOMIC_RELAXED))         \
  PARLABS_ATOMIC(atomicOr, T, __atomic_fetch_or(at, value, __ATOMIC_RELAXED))           \
  PARLABS_ATOMIC(atomicXor, T, __atomic_fetch_xor(at, value, __ATOMIC_RELAXED))
PARLABS_INTEGER_ATOMICS(int)
PARLABS_INTEGER_ATOMICS(unsigned)
PARLABS_INTEGER_ATOMICS(unsigned long long)
PARLABS_ORDER_AND_LOGIC(long long)
PARLABS_ATOMIC(atomicAdd, float, __nvvm_atom_add_gen_f(at, value))
PARLABS_ATOMIC(atomicAdd, double, __nvvm_atom_add_gen_d(at, value))
PARLABS_ATOMIC(atomicExch, float, __int_as_float(atomicExch((int*)at, __float_as_int(value))))
PARLABS_ATOMIC(atomicInc, unsigned, __nvvm_atom_inc_gen_ui(at, value))
PARLABS_ATOMIC(atomicDec, unsigned, __nvvm_atom_dec_gen_ui(at, value))
#undef PARLABS_ATOMIC
#undef PARLABS_SWAP
#undef PARLABS_INTEGER_ATOMICS
#undef PARLABS_ORDER_AND_LOGIC

PARLABS_INTRINSIC unsigned short atomicCAS(unsigned short* at, unsigned short expected, unsigned short value) {
  asm volatile("atom.cas.b16 %0, [%1], %0, %2;" : "+h"(expected) : "l"(at), "h"(value) : "memory");
  return expected;
}
// clang-format on
