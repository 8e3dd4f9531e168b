// Call stacks in a form that is the same in every process; the judge turns them into lines.
#pragma once

#include <array>
#include <cstdint>
#include <span>

namespace parlabs {

struct Stack {
  // Innermost first: an offset into the program's image, or 0 for a frame in a shared library.
  std::array<std::uint32_t, 31> frames{};
  std::uint32_t depth = 0;
};

// The caller's stack or, inside a signal handler, that of the interrupted code. Allocates nothing.
Stack current_stack();

// A stack from return addresses, such as __builtin_return_address(0) or a sanitizer's trace.
Stack stack_of(std::span<void* const> return_addresses);

inline Stack stack_of(void* return_address) {
  return stack_of({&return_address, 1});
}

}  // namespace parlabs
