#include "driver/stack.hpp"

#include <unwind.h>

// The linker defines both, around the code of the image that holds this file.
extern "C" [[gnu::visibility("hidden")]] const char __ehdr_start[];
extern "C" [[gnu::visibility("hidden")]] const char __etext[];

namespace parlabs {
namespace {

// False once the stack is full.
bool push(Stack& stack, std::uintptr_t instruction) {
  const auto start = reinterpret_cast<std::uintptr_t>(__ehdr_start);
  const bool ours = instruction > start && instruction < reinterpret_cast<std::uintptr_t>(__etext);
  stack.frames[stack.depth++] = ours ? instruction - start : 0;
  return stack.depth < stack.frames.size();
}

_Unwind_Reason_Code visit_frame(_Unwind_Context* context, void* data) {
  Stack& stack = *static_cast<Stack*>(data);
  int interrupted = 0;
  const std::uintptr_t address = _Unwind_GetIPInfo(context, &interrupted);
  if (interrupted != 0) stack.depth = 0;  // the frames so far were the signal handler's
  // A return address belongs to the instruction after the call, which may be on another line.
  return push(stack, interrupted != 0 ? address : address - 1) ? _URC_NO_REASON : _URC_END_OF_STACK;
}

}  // namespace

Stack current_stack() {
  Stack stack;
  _Unwind_Backtrace(visit_frame, &stack);
  return stack;
}

Stack stack_of(std::span<void* const> return_addresses) {
  Stack stack;
  for (void* address : return_addresses) {
    if (address == nullptr || !push(stack, reinterpret_cast<std::uintptr_t>(address) - 1)) break;
  }
  return stack;
}

}  // namespace parlabs
