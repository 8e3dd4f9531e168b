// Words the finding for threads that all sleep.
#pragma once

#include <vector>

#include "driver/stack.hpp"

namespace parlabs::ompclock {

struct Reason {
  const char* text = nullptr;  // completes "thread 3 waits ..."
  // The function whose first line to show, where the student's code is not on the stack.
  void (*place)(void*) = nullptr;
};

struct Sleeper {
  int thread;
  const char* reason;
  Stack stack;
};

// The stack to show for the calling thread.
Stack stack_for(Reason reason);

[[noreturn]] void report_deadlock(const std::vector<Sleeper>& sleepers);

}  // namespace parlabs::ompclock
