// CUDA's small vectors and dim3, for compiling without the toolkit.
#pragma once

#ifdef __CUDA__
#define PARLABS_ANYWHERE __attribute__((host, device, always_inline, nodebug)) inline
#else
#define PARLABS_ANYWHERE inline
#endif

// NOLINTBEGIN(bugprone-macro-parentheses)
// clang-format off
// clang copies a struct 8 bytes at a time, where nvcc takes 16, but it does widen the assignments
// of single members.
#ifdef __CUDA_ARCH__
#define PARLABS_WIDE(Vector, assignments) \
  PARLABS_ANYWHERE constexpr Vector& operator=(Vector from) { return assignments, *this; }
#else
#define PARLABS_WIDE(Vector, assignments)
#endif
#define PARLABS_NARROW(Vector, assignments)

#define PARLABS_VECTORS(name, T, PAIR, QUAD)                                            \
  struct name##1 { T x; };                                                              \
  struct alignas(2 * sizeof(T)) name##2 {                                               \
    T x, y;                                                                             \
    PAIR(name##2, (x = from.x, y = from.y))                                             \
  };                                                                                    \
  struct name##3 { T x, y, z; };                                                        \
  struct alignas(sizeof(T) < 4 ? 4 * sizeof(T) : 16) name##4 {                          \
    T x, y, z, w;                                                                       \
    QUAD(name##4, (x = from.x, y = from.y, z = from.z, w = from.w))                     \
  };                                                                                    \
  PARLABS_ANYWHERE name##1 make_##name##1(T x) { return {x}; }                          \
  PARLABS_ANYWHERE name##2 make_##name##2(T x, T y) { return {x, y}; }                  \
  PARLABS_ANYWHERE name##3 make_##name##3(T x, T y, T z) { return {x, y, z}; }          \
  PARLABS_ANYWHERE name##4 make_##name##4(T x, T y, T z, T w) { return {x, y, z, w}; }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)

PARLABS_VECTORS(char, signed char, PARLABS_NARROW, PARLABS_NARROW)
PARLABS_VECTORS(uchar, unsigned char, PARLABS_NARROW, PARLABS_NARROW)
PARLABS_VECTORS(short, short, PARLABS_NARROW, PARLABS_NARROW)
PARLABS_VECTORS(ushort, unsigned short, PARLABS_NARROW, PARLABS_NARROW)
PARLABS_VECTORS(int, int, PARLABS_NARROW, PARLABS_WIDE)
PARLABS_VECTORS(uint, unsigned, PARLABS_NARROW, PARLABS_WIDE)
PARLABS_VECTORS(long, long, PARLABS_WIDE, PARLABS_WIDE)
PARLABS_VECTORS(ulong, unsigned long, PARLABS_WIDE, PARLABS_WIDE)
PARLABS_VECTORS(longlong, long long, PARLABS_WIDE, PARLABS_WIDE)
PARLABS_VECTORS(ulonglong, unsigned long long, PARLABS_WIDE, PARLABS_WIDE)
PARLABS_VECTORS(float, float, PARLABS_NARROW, PARLABS_WIDE)
PARLABS_VECTORS(double, double, PARLABS_WIDE, PARLABS_WIDE)
#undef PARLABS_VECTORS
#undef PARLABS_WIDE
#undef PARLABS_NARROW

struct dim3 {
  unsigned x, y, z;

  PARLABS_ANYWHERE constexpr dim3(unsigned x = 1, unsigned y = 1, unsigned z = 1)
      : x(x), y(y), z(z) {}
  PARLABS_ANYWHERE constexpr dim3(uint3 v) : x(v.x), y(v.y), z(v.z) {}
  PARLABS_ANYWHERE constexpr operator uint3() const { return {x, y, z}; }
};
