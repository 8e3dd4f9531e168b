// The atomic operations that ThreadSanitizer would miss.
#include <sanitizer/tsan_interface.h>

#include <cstdint>

#include "racewatch/sanitizer.hpp"

// From g++ 12 on, -fsanitize=thread overlooks the compare-and-swap that ends an atomic update or a
// reduction of a double. -fno-inline-atomics makes it a call, which is passed on here.
// The compiler reserves these names, so each is given as an assembler label.
#define COMPARE_EXCHANGE(bytes, bits)                                                              \
  using Word##bytes = std::uint##bits##_t;                                                         \
  extern "C" int __tsan_atomic##bits##_compare_exchange_strong(volatile void*, void*, Word##bytes, \
                                                               int, int);                          \
  bool compare_exchange(Word##bytes*, Word##bytes*, Word##bytes, int,                              \
                        int) asm("__atomic_compare_exchange_" #bytes);                             \
  bool compare_exchange(Word##bytes* word, Word##bytes* expected, Word##bytes desired, int order,  \
                        int failure_order) {                                                       \
    const CalledFrom caller(__builtin_return_address(0));                                          \
    return __tsan_atomic##bits##_compare_exchange_strong(word, expected, desired, order,           \
                                                         failure_order) != 0;                      \
  }

namespace parlabs::racewatch {

COMPARE_EXCHANGE(1, 8)
COMPARE_EXCHANGE(2, 16)
COMPARE_EXCHANGE(4, 32)
COMPARE_EXCHANGE(8, 64)

// The sanitizer ignores fences, so data handed over with `omp flush` and an atomic flag would seem
// to race. Here each fence follows all earlier ones, which may hide a race but invents none.
void fence(int order) asm("__tsan_atomic_thread_fence");
void fence(int /*order*/) {
  static char fences = 0;
  __tsan_release(&fences);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  __tsan_acquire(&fences);
}

}  // namespace parlabs::racewatch
