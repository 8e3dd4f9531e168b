// What the runtime calls share: how one is served, and how it fails.
#pragma once

#include <functional>
#include <string>

#include "driver/kind.hpp"
#include "gpusim/planned_failure.hpp"
#include "gpusim/runtime/context.hpp"

namespace parlabs::gpusim {

// Runs the body of a call, unless a kernel's fault has spoilt the device. The code that it fails
// with is returned, and becomes the last error.
cudaError_t serve(const std::function<void()>& body);

// The same, for a call that first waits for the device's work.
cudaError_t serve_after_waiting(const std::function<void()>& body = [] {});

struct Failure {
  cudaError_t code;
};

// Records an error at the caller's line, and throws Failure.
[[noreturn]] void fail(cudaError_t code, Kind kind, const std::string& message);

// Records that the work cannot be graded, and ends the run.
[[noreturn]] void lack(const std::string& what);

// Each fails if its argument is not what it should be.
void require_device(int device);
Stream stream_of(cudaStream_t stream);

// Where a call leaves its answer.
template <class T>
T& answer(T* pointer) {
  if (pointer != nullptr) return *pointer;
  fail(cudaErrorInvalidValue, Kind::invalid_call,
       "the pointer for this call's answer is null\nPass the address of your variable, with &.");
}

inline std::uint64_t address_of(const void* pointer) {
  return reinterpret_cast<std::uint64_t>(pointer);
}

inline Place place_of(const void* pointer) {
  return {context().simulator.memory().nearest(address_of(pointer)), address_of(pointer)};
}

// Frees all that the program has allocated.
void release_allocations();

}  // namespace parlabs::gpusim
