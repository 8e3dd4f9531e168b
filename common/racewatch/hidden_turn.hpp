// A counter that threads can sleep on, without ThreadSanitizer learning of any order between them.
#pragma once

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <atomic>
#include <climits>
#include <cstdint>

namespace parlabs::racewatch {

class HiddenTurn {
 public:
  void wait_for(std::uint32_t wanted) {
    for (std::uint32_t seen = turn_; seen != wanted; seen = turn_) {
      syscall(SYS_futex, &turn_, FUTEX_WAIT_PRIVATE, seen, nullptr);
    }
  }
  void advance_to(std::uint32_t next) {
    turn_ = next;
    syscall(SYS_futex, &turn_, FUTEX_WAKE_PRIVATE, INT_MAX);
  }

 private:
  std::atomic<std::uint32_t> turn_ = 0;
};

}  // namespace parlabs::racewatch
