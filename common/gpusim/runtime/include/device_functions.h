// The device's intrinsics: barriers, fences, shuffles, votes and bit operations.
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
PARLABS_INTRINSIC void __brkpt() { __trap(); }
PARLABS_INTRINSIC void __nanosleep(unsigned time) { asm volatile("nanosleep.u32 %0;" ::"r"(time)); }

PARLABS_INTRINSIC int __all_sync(unsigned mask, int holds) { return __nvvm_vote_all_sync(mask, holds); }
PARLABS_INTRINSIC int __any_sync(unsigned mask, int holds) { return __nvvm_vote_any_sync(mask, holds); }
PARLABS_INTRINSIC int __uni_sync(unsigned mask, int holds) { return __nvvm_vote_uni_sync(mask, holds); }
PARLABS_INTRINSIC unsigned __ballot_sync(unsigned mask, int holds) { return __nvvm_vote_ballot_sync(mask, holds); }
template <class T>
PARLABS_INTRINSIC unsigned __match_any_sync(unsigned mask, T value) {
  unsigned long long bits = 0;
  __builtin_memcpy(&bits, &value, sizeof(T));
  asm volatile("match.any.sync.b64 %0, %1, %0;" : "+r"(mask) : "l"(bits));
  return mask;
}
template <class T>
PARLABS_INTRINSIC unsigned __match_all_sync(unsigned mask, T value, int* all_alike) {
  *all_alike = __match_any_sync(mask, value) == __ballot_sync(mask, 1);
  return *all_alike ? mask : 0;
}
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
PARLABS_INTRINSIC unsigned long long __brevll(unsigned long long x) { return __builtin_bitreverse64(x); }
PARLABS_INTRINSIC int __mul24(int x, int y) { return __nvvm_mul24_i(x, y); }
PARLABS_INTRINSIC unsigned __umul24(unsigned x, unsigned y) { return __nvvm_mul24_ui(x, y); }
PARLABS_INTRINSIC int __mulhi(int x, int y) { return __nvvm_mulhi_i(x, y); }
PARLABS_INTRINSIC unsigned __umulhi(unsigned x, unsigned y) { return __nvvm_mulhi_ui(x, y); }
PARLABS_INTRINSIC long long __mul64hi(long long x, long long y) { return __nvvm_mulhi_ll(x, y); }
PARLABS_INTRINSIC unsigned long long __umul64hi(unsigned long long x, unsigned long long y) { return __nvvm_mulhi_ull(x, y); }
PARLABS_INTRINSIC int __hadd(int x, int y) { return (x & y) + ((x ^ y) >> 1); }
PARLABS_INTRINSIC int __rhadd(int x, int y) { return (x | y) - ((x ^ y) >> 1); }
PARLABS_INTRINSIC unsigned __uhadd(unsigned x, unsigned y) { return (x & y) + ((x ^ y) >> 1); }
PARLABS_INTRINSIC unsigned __urhadd(unsigned x, unsigned y) { return (x | y) - ((x ^ y) >> 1); }
PARLABS_INTRINSIC unsigned __byte_perm(unsigned x, unsigned y, unsigned choices) { return __nvvm_prmt(x, y, choices & 0x7777); }

#define PARLABS_OF_THREE(name, instruction, T)                             \
  PARLABS_INTRINSIC T name(T x, T y, T z) {                                \
    asm(instruction " %0, %0, %1, %2;" : "+r"(x) : "r"(y), "r"(z));        \
    return x;                                                              \
  }
PARLABS_OF_THREE(__sad, "sad.s32", int)
PARLABS_OF_THREE(__usad, "sad.u32", unsigned)
PARLABS_OF_THREE(__fns, "fns.b32", unsigned)
PARLABS_OF_THREE(__funnelshift_l, "shf.l.wrap.b32", unsigned)
PARLABS_OF_THREE(__funnelshift_lc, "shf.l.clamp.b32", unsigned)
PARLABS_OF_THREE(__funnelshift_r, "shf.r.wrap.b32", unsigned)
PARLABS_OF_THREE(__funnelshift_rc, "shf.r.clamp.b32", unsigned)
PARLABS_OF_THREE(__dp4a, "dp4a.s32.s32", int)
PARLABS_OF_THREE(__dp4a, "dp4a.u32.u32", unsigned)
PARLABS_OF_THREE(__dp2a_lo, "dp2a.lo.s32.s32", int)
PARLABS_OF_THREE(__dp2a_lo, "dp2a.lo.u32.u32", unsigned)
PARLABS_OF_THREE(__dp2a_hi, "dp2a.hi.s32.s32", int)
PARLABS_OF_THREE(__dp2a_hi, "dp2a.hi.u32.u32", unsigned)
#undef PARLABS_OF_THREE

PARLABS_INTRINSIC unsigned __float_as_uint(float x) { return __builtin_bit_cast(unsigned, x); }
PARLABS_INTRINSIC float __uint_as_float(unsigned x) { return __builtin_bit_cast(float, x); }
PARLABS_INTRINSIC int __float_as_int(float x) { return __builtin_bit_cast(int, x); }
PARLABS_INTRINSIC float __int_as_float(int x) { return __builtin_bit_cast(float, x); }
PARLABS_INTRINSIC long long __double_as_longlong(double x) { return __builtin_bit_cast(long long, x); }
PARLABS_INTRINSIC double __longlong_as_double(long long x) { return __builtin_bit_cast(double, x); }
PARLABS_INTRINSIC int __double2hiint(double x) { return __double_as_longlong(x) >> 32; }
PARLABS_INTRINSIC int __double2loint(double x) { return __double_as_longlong(x); }
PARLABS_INTRINSIC double __hiloint2double(int high, int low) { return __nvvm_lohi_i2d(low, high); }

// There are no caches to advise.
#define PARLABS_LOAD(name) template <class T> PARLABS_INTRINSIC T name(const T* from) { return *from; }
#define PARLABS_STORE(name) template <class T, class U> PARLABS_INTRINSIC void name(T* to, U value) { *to = value; }
PARLABS_LOAD(__ldg) PARLABS_LOAD(__ldca) PARLABS_LOAD(__ldcg) PARLABS_LOAD(__ldcs) PARLABS_LOAD(__ldlu) PARLABS_LOAD(__ldcv)
PARLABS_STORE(__stwb) PARLABS_STORE(__stcg) PARLABS_STORE(__stcs) PARLABS_STORE(__stwt)
#undef PARLABS_LOAD
#undef PARLABS_STORE

PARLABS_INTRINSIC unsigned __isGlobal(const void* pointer) { return __nvvm_isspacep_global(pointer); }
PARLABS_INTRINSIC unsigned __isShared(const void* pointer) { return __nvvm_isspacep_shared(pointer); }
PARLABS_INTRINSIC unsigned __isConstant(const void* pointer) { return __nvvm_isspacep_const(pointer); }
PARLABS_INTRINSIC unsigned __isLocal(const void* pointer) { return __nvvm_isspacep_local(pointer); }
PARLABS_INTRINSIC size_t __cvta_generic_to_shared(const void* pointer) { return (size_t)(const __attribute__((address_space(3))) void*)pointer; }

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
// clang-format on
