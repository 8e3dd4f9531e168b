// Runs threads as fibers on virtual cores, always the one whose clock is lowest.
//
// Only one fiber runs at a time, and it is switched out only inside synchronize(), work() and
// WaitList::wait(), or in the student's code. So the run time needs no locks of its own.
#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "ompclock/clock.hpp"
#include "ompclock/deadlock.hpp"

namespace parlabs::ompclock {

struct Thread;
struct Task;

// Sets the time and the figures back to zero. The caller must be the only thread.
void restart_scheduler(int cores, std::int64_t step_limit);

int core_count();
Figures& figures();
std::vector<std::int64_t> gathered_bytes();  // of each thread; see readwatch/reads.hpp

const Thread* current_thread();
Task*& running_task();  // of the current thread; null until someone sets it
Nanoseconds now();

// `body` starts at the present time.
void start_thread(std::function<void()> body);

// Lets every earlier thread run first. Whatever touches state that threads share calls this, so
// that such events happen in the order of virtual time.
void synchronize();

// Both advance the current thread's clock: by the program's own work, or by overhead.
void work(std::int64_t blocks);
void spend(Nanoseconds overhead);

// Threads that sleep until another wakes them. When all threads sleep, that is a deadlock.
class WaitList {
 public:
  void wait(Reason reason);
  // Wakes the thread that has waited longest and returns it, or null if there is none.
  const Thread* wake_first();
  void wake_all();

 private:
  std::vector<Thread*> threads_;
};

}  // namespace parlabs::ompclock
