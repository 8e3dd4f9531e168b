// The device's intrinsics: barriers, fences, shuffles, votes, atomics and bit operations.
#pragma once

// clang-format off
// These are assembly because clang 14 takes its own builtins to leave __shared__ variables alone,
// and keeps their values in registers across a barrier.
#define __syncthreads __syncthreads_
PARLABS_INTRINSIC void __syncthreads() { asm volatile("bar.sync 0;" ::: "memory"); }
#define PARLABS_TALLY(name, instructions)                                              \
  PARLABS_INTRINSIC int name(int holds) {                                              \
    asm volatile("{ .reg .pred p; setp.ne.s32 p, %0, 0; " instructions " }" : "+r"(holds) :: "memory"); \
    return holds;                                                                      \
  }
PARLABS_TALLY(__syncthreads_count, "bar.red.popc.u32 %0, 0, p;")
PARLABS_TALLY(__syncthreads_and, "bar.red.and.pred p, 0, p; selp.s32 %0, 1, 0, p;")
PARLABS_TALLY(__syncthreads_or, "bar.red.or.pred p, 0, p; selp.s32 %0, 1, 0, p;")
#undef PARLABS_TALLY
PARLABS_INTRINSIC void __syncwarp(unsigned mask = ~0U) { asm volatile("bar.warp.sync %0;" :: "r"(mask) : "memory"); }
PARLABS_INTRINSIC void __threadfence_block() { asm volatile("membar.cta;" ::: "memory"); }
PARLABS_INTRINSIC void __threadfence() { asm volatile("membar.gl;" ::: "memory"); }
PARLABS_INTRINSIC void __threadfence_system() { asm volatile("membar.sys;" ::: "memory"); }

PARLABS_INTRINSIC void __trap() { asm volatile("trap;"); }
PARLABS_INTRINSIC void __nanosleep(unsigned time) { asm volatile("nanosleep.u32 %0;" ::"r"(time)); }

PARLABS_INTRINSIC int __all_sync(unsigned mask, int holds) { return __nvvm_vote_all_sync(mask, holds); }
PARLABS_INTRINSIC int __any_sync(unsigned mask, int holds) { return __nvvm_vote_any_sync(mask, holds); }
PARLABS_INTRINSIC int __uni_sync(unsigned mask, int holds) { return __nvvm_vote_uni_sync(mask, holds); }
PARLABS_INTRINSIC unsigned __ballot_sync(unsigned mask, int holds) { return __nvvm_vote_ballot_sync(mask, holds); }
PARLABS_INTRINSIC unsigned __match_any_sync(unsigned mask, unsigned value) { return __nvvm_match_any_sync_i32(mask, value); }
PARLABS_INTRINSIC unsigned __activemask() {
  unsigned mask;
  asm volatile("activemask.b32 %0;" : "=r"(mask));
  return mask;
}

PARLABS_INTRINSIC int __popc(unsigned x) { return __builtin_popcount(x); }
PARLABS_INTRINSIC int __popcll(unsigned long long x) { return __builtin_popcountll(x); }
PARLABS_INTRINSIC int __clz(int x) { return x == 0 ? 32 : __builtin_clz(x); }
PARLABS_INTRINSIC int __clzll(long long x) { return x == 0 ? 64 : __builtin_clzll(x); }
PARLABS_INTRINSIC int __ffs(int x) { return __builtin_ffs(x); }
PARLABS_INTRINSIC int __ffsll(long long x) { return __builtin_ffsll(x); }
PARLABS_INTRINSIC unsigned __brev(unsigned x) { return __builtin_bitreverse32(x); }
PARLABS_INTRINSIC int __mul24(int x, int y) { return __nvvm_mul24_i(x, y); }
PARLABS_INTRINSIC unsigned __umul24(unsigned x, unsigned y) { return __nvvm_mul24_ui(x, y); }
PARLABS_INTRINSIC int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
PARLABS_INTRINSIC float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
PARLABS_INTRINSIC long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
PARLABS_INTRINSIC double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
template <class T> PARLABS_INTRINSIC T __ldg(const T* pointer) { return *pointer; }

// A value of any size goes word by word. The last operand marks out segments of `width` lanes.
#define PARLABS_SHUFFLE(name, builtin, Lane, last_lane)                                 \
  template <class T>                                                                    \
  PARLABS_INTRINSIC auto name(unsigned mask, T value, Lane lane, int width = 32) {      \
    auto promoted = +value;                                                             \
    struct Words { int at[sizeof(promoted) / 4]; };                                     \
    Words words = __builtin_bit_cast(Words, promoted);                                  \
    for (int& word : words.at) word = builtin(mask, word, lane, (32 - width) << 8 | last_lane); \
    return __builtin_bit_cast(decltype(promoted), words);                               \
  }
PARLABS_SHUFFLE(__shfl_sync, __nvvm_shfl_sync_idx_i32, int, 31)
PARLABS_SHUFFLE(__shfl_up_sync, __nvvm_shfl_sync_up_i32, unsigned, 0)
PARLABS_SHUFFLE(__shfl_down_sync, __nvvm_shfl_sync_down_i32, unsigned, 31)
PARLABS_SHUFFLE(__shfl_xor_sync, __nvvm_shfl_sync_bfly_i32, int, 31)
#undef PARLABS_SHUFFLE

#define PARLABS_ATOMIC(name, T, builtin) \
  PARLABS_INTRINSIC T name(T* at, T value) { return builtin(at, value, __ATOMIC_RELAXED); }
#define PARLABS_INTEGER_ATOMICS(T)                                                      \
  PARLABS_ATOMIC(atomicAdd, T, __atomic_fetch_add)                                      \
  PARLABS_ATOMIC(atomicSub, T, __atomic_fetch_sub)                                      \
  PARLABS_ATOMIC(atomicMin, T, __atomic_fetch_min)                                      \
  PARLABS_ATOMIC(atomicMax, T, __atomic_fetch_max)                                      \
  PARLABS_ATOMIC(atomicAnd, T, __atomic_fetch_and)                                      \
  PARLABS_ATOMIC(atomicOr, T, __atomic_fetch_or)                                        \
  PARLABS_ATOMIC(atomicXor, T, __atomic_fetch_xor)                                      \
  PARLABS_ATOMIC(atomicExch, T, __atomic_exchange_n)                                    \
  PARLABS_INTRINSIC T atomicCAS(T* at, T expected, T value) {                           \
    __atomic_compare_exchange_n(at, &expected, value, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED); \
    return expected;                                                                    \
  }                                                                                     \
  PARLABS_INTRINSIC T atomicAdd_block(T* at, T value) { return atomicAdd(at, value); }
PARLABS_INTEGER_ATOMICS(int)
PARLABS_INTEGER_ATOMICS(unsigned)
PARLABS_INTEGER_ATOMICS(unsigned long long)
#undef PARLABS_INTEGER_ATOMICS
#undef PARLABS_ATOMIC

PARLABS_INTRINSIC float atomicAdd(float* at, float value) { return __nvvm_atom_add_gen_f(at, value); }
PARLABS_INTRINSIC double atomicAdd(double* at, double value) { return __nvvm_atom_add_gen_d(at, value); }
PARLABS_INTRINSIC float atomicExch(float* at, float value) { return __int_as_float(atomicExch((int*)at, __float_as_int(value))); }
PARLABS_INTRINSIC unsigned atomicInc(unsigned* at, unsigned limit) { return __nvvm_atom_inc_gen_ui(at, limit); }
PARLABS_INTRINSIC unsigned atomicDec(unsigned* at, unsigned limit) { return __nvvm_atom_dec_gen_ui(at, limit); }
// clang-format on
