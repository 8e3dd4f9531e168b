// Charges by size for the library calls that redirects.h sends here, whose blocks nobody counts.
#include <cstdlib>
#include <cstring>
#include <new>

#include "ompclock/scheduler.hpp"
#include "readwatch/reads.hpp"

namespace parlabs::ompclock {
namespace {

void* charged(void* result, Nanoseconds price) {
  if (result != nullptr) work(price);
  return result;
}

}  // namespace

extern "C" {

void* ompclock_memcpy(void* to, const void* from, std::size_t size) {
  readwatch::note_copy(to, from, size);
  return charged(std::memcpy(to, from, size), cost::copy(size));
}
void* ompclock_memmove(void* to, const void* from, std::size_t size) {
  readwatch::note_copy(to, from, size);
  return charged(std::memmove(to, from, size), cost::copy(size));
}
void* ompclock_memset(void* to, int byte, std::size_t size) {
  return charged(std::memset(to, byte, size), cost::fill(size));
}

void* ompclock_malloc(std::size_t size) {
  return charged(std::malloc(size), cost::allocation(size));
}
void* ompclock_calloc(std::size_t count, std::size_t size) {
  return charged(std::calloc(count, size),
                 cost::allocation(count * size) + cost::fill(count * size));
}
void* ompclock_realloc(void* block, std::size_t size) {
  return charged(std::realloc(block, size), cost::allocation(size) + cost::copy(size));
}
void* ompclock_aligned_alloc(std::size_t alignment, std::size_t size) {
  return charged(std::aligned_alloc(alignment, size), cost::allocation(size));
}

// operator new and operator new[].
void* ompclock__Znwm(std::size_t size) {
  return charged(operator new(size), cost::allocation(size));
}
void* ompclock__Znam(std::size_t size) {
  return charged(operator new[](size), cost::allocation(size));
}

}  // extern "C"
}  // namespace parlabs::ompclock
