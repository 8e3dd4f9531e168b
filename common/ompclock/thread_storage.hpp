// Gives each fiber what a real thread has for itself: thread-local variables and exception state.
#pragma once

namespace parlabs::ompclock {

class ThreadStorage {
 public:
  // That of the calling thread.
  ThreadStorage() = default;
  // That of a thread which has just started.
  static ThreadStorage fresh();

  // Call just before the switch to the fiber that owns `next`.
  void hand_over_to(const ThreadStorage& next);

 private:
  // __cxa_eh_globals of the Itanium C++ ABI.
  struct Exceptions {
    void* caught = nullptr;
    unsigned uncaught = 0;
  };

  void* thread_pointer_ = __builtin_thread_pointer();
  Exceptions exceptions_;
};

}  // namespace parlabs::ompclock
