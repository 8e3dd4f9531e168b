// The price of a word that several cores update: its cache line serves one of them at a time.
#pragma once

#include <cstdint>

#include "ompclock/scheduler.hpp"

namespace parlabs::ompclock {

class SharedWord {
 public:
  // Each waits for the thread's turn and charges it. The caller then does the operation itself.
  void update();
  // Costs a transfer only if `read()` differs from the value that the last access found.
  template <class Read>
  void read(Read read) {
    synchronize();
    const std::uint64_t value = read();
    access(value != last_read_);
    last_read_ = value;
  }

  bool held_by_current_thread() const { return holder_ == current_thread(); }

 private:
  void access(bool needs_line);

  const Thread* holder_ = nullptr;
  Nanoseconds busy_until_ = 0;
  std::uint64_t last_read_ = 0;
};

SharedWord& shared_word(const volatile void* address);
void forget_shared_words();

}  // namespace parlabs::ompclock
