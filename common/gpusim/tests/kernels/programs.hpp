// Functions that are compiled for both the device and the host, and must give the same results.
#pragma once

#include <math.h>

#ifdef __CUDACC__
#define BOTH __device__ inline
#define TABLE __constant__
#else
#define BOTH inline
#define TABLE constexpr
#endif

namespace programs {

using Word = unsigned long long;

BOTH Word divides(Word a, Word b) {
  const int small = static_cast<int>(a) / 2;
  const auto large = static_cast<long long>(a) / 2;
  return a / (b | 1) + a % 1000003 + small / 7 + small % (static_cast<int>(b >> 50) + 1) +
         static_cast<unsigned>(a) / 10 + large / -9 + large % static_cast<long long>(b | 1);
}

BOTH Word narrows(Word a, Word b) {
  const auto s = static_cast<short>(a);
  const auto c = static_cast<signed char>(b);
  const auto u = static_cast<unsigned char>(a >> 16);
  const auto product = static_cast<unsigned short>(s * c);
  return product + s / (c | 1) + (s >> (u & 7)) + (u < c ? u : s) + static_cast<Word>(c) * 3;
}

BOTH Word twiddles(Word a, Word b) {
  const auto low = static_cast<unsigned>(a);
  const unsigned turn = b & 31;
  return (low << turn | low >> (-turn & 31)) ^ (a >> 13 & 0x7ff) ^ (a << 7 | a >> 57) ^
         (low >> 24 | (low >> 8 & 0xff00) | (low << 8 & 0xff0000) | low << 24);
}

// Each product is exact, so it makes no difference whether a compiler fuses it with a sum.
BOTH Word computes_with_reals(Word a, Word b) {
  const auto x = static_cast<float>(static_cast<int>(a));
  const auto y = static_cast<double>(b);
  const float ratio = x / static_cast<float>((b & 0xffff) + 1);
  const double mixed = (ratio < 0 ? -ratio : ratio * 0.5F) + y / 3;
  return static_cast<Word>(mixed) + static_cast<int>(ratio / 2) + (x > y ? 1 : 2);
}

// nvcc inlines its own library, which may differ from the host's in the last place.
BOTH Word calls_math_functions(Word a, Word b) {
  const int small = a % 20;
  const float x = static_cast<float>(b % 8) + 0.5F;
  return static_cast<Word>(round(pow(2, small)) + round(log2f(1 << small)) + floor(sqrt(a % 999)) +
                           ceilf(expf(x)) + fmod(small, 7.0) + rint(100 * sin(x)) + fmaxf(x, 4) +
                           200);
}

TABLE short primes[8] = {2, 3, -5, 7, 11, -13, 17, 19};

BOTH Word sorts_a_local_array(Word a, Word b) {
  unsigned char bytes[8];
  for (int i = 0; i < 8; ++i) bytes[i] = a >> 8 * i;
  for (int i = 1; i < 8; ++i) {
    for (int j = i; j > 0 && bytes[j - 1] > bytes[j]; --j) {
      const unsigned char larger = bytes[j - 1];
      bytes[j - 1] = bytes[j];
      bytes[j] = larger;
    }
  }
  return bytes[b & 7] * primes[b >> 3 & 7];
}

BOTH Word branches(Word a, Word b) {
  for (int step = 0; step < 40; ++step, b >>= 1) {
    switch (a % 7) {
      case 0:
        a = a / 7 + b;
        continue;
      case 1:
        if (b % 16 == 0) return a;
        break;
      case 2:
        a ^= b;
        break;
      case 3:
        a *= 5;
        break;
      case 4:
        while (a % 4 != 0) a += a >> 60 | 1;
        break;
      default:
        a -= step;
    }
    if (++a % 23 == 0) break;
  }
  return a + 1;
}

struct Mixed {
  char tag;
  short parts[3];
  double weight;
};

__attribute__((noinline)) BOTH Mixed turned(Mixed mixed, int by, Word* sum) {
  *sum += mixed.parts[by % 3];
  mixed.parts[(by + 1) % 3] = static_cast<short>(mixed.tag + by);
  mixed.weight = -mixed.weight;
  return by == 0 ? mixed : turned(turned(mixed, by / 3, sum), by / 2, sum);
}

BOTH Word recurses_with_a_struct(Word a, Word b) {
  Word sum = 0;
  const Mixed start{static_cast<char>(a & 63), {static_cast<short>(a), 2, -3}, 1.5};
  const Mixed end = turned(start, static_cast<int>(b % 9), &sum);
  return sum + end.parts[0] + end.parts[1] + end.parts[2] + (end.weight > 0 ? 1000 : 0);
}

}  // namespace programs

#define FOR_EACH_PROGRAM(X) \
  X(divides)                \
  X(narrows)                \
  X(twiddles)               \
  X(computes_with_reals)    \
  X(sorts_a_local_array)    \
  X(calls_math_functions)   \
  X(branches)               \
  X(recurses_with_a_struct)
