// Runs threads as fibers on virtual cores, always the one whose clock is lowest.
//
// Only one fiber runs at a time, and it is switched out only inside the functions here that let
// time pass, or in the student's code. So the run time needs no locks of its own.
#pragma once

#include <cstdint>
#include <functional>

#include "ompclock/activity.hpp"
#include "ompclock/clock.hpp"
#include "ompclock/deadlock.hpp"

namespace parlabs::ompclock {

struct Thread;
struct Task;

// Sets the time and the figures back to zero. The caller must be the only thread.
void restart_scheduler(int cores, std::int64_t step_limit);

int core_count();
Figures& figures();
Figures final_figures();

const Thread* current_thread();
Task*& running_task();  // of the current thread; null until someone sets it
int thread_number();    // likewise; the OpenMP thread number, unless regions are nested
Nanoseconds now();
Nanoseconds cpu_time();  // of all threads
Nanoseconds thread_cpu_time();

// `body` starts at the present time.
void start_thread(std::function<void()> body);
// For the end of the program: those that are ready never run again.
void stop_other_threads();

// Lets every earlier thread run first. Whatever touches state that threads share calls this, so
// that such events happen in the order of virtual time.
void synchronize();
// The same where threads cannot wait for each other's results, so that readers do not meet.
void let_earlier_threads_run();

// Each advances the current thread's clock: by the program's own work, by time that is lost, or
// while another thread may have its core. Lost time is blamed on `place`, or on the caller's line.
void work(std::int64_t blocks);
void spend(Nanoseconds time, Delay delay = Delay::overhead, Construct place = nullptr);
void sleep_for(Nanoseconds time);

Ledger& ledger();
void end_phase(Ledger::End end);

// Threads that sleep until another wakes them. When all threads sleep, that is a deadlock.
class WaitList {
 public:
  void wait(Reason reason, Activity cause);
  void wait_for_lock(Reason reason);  // books the time as that
  // Wakes the thread that has waited longest and returns it, or null if there is none.
  const Thread* wake_first(Nanoseconds delay = 0);
  const Thread* wake_for_task();  // the news takes a moment to reach another core
  void wake_all();
  int size() const { return size_; }

 private:
  Thread* first_ = nullptr;
  Thread* last_ = nullptr;
  int size_ = 0;
};

}  // namespace parlabs::ompclock
