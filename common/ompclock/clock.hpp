// Measures a stretch of an OpenMP program on virtual cores. Call both outside any parallel region.
#pragma once

#include <cstdint>
#include <vector>

#include "driver/stack.hpp"
#include "ompclock/costs.hpp"

namespace parlabs::ompclock {

// An amount of time, and samples of the places where it went.
struct Profile {
  struct Place {
    Stack stack;
    Nanoseconds time;
  };

  Nanoseconds total = 0;
  Nanoseconds unsampled = 0;
  std::vector<Place> places{};  // empty on one core

  void add_here(Nanoseconds time);
};

struct Figures {
  Nanoseconds elapsed = 0;
  std::int64_t blocks = 0;             // of all threads, with library calls at their price
  std::int64_t barriers = 0;           // the ends of parallel regions included
  std::int64_t handovers = 0;          // of a lock, an atomic or a queue of work, to another thread
  int threads = 1;                     // in the largest team whose threads all took part
  std::int64_t serial_read_bytes = 0;  // fetched one after another; see readwatch/reads.hpp
  std::vector<std::int64_t> gathered_bytes{};  // by thread
  Profile serial{};                            // work done while no other thread could run
  Profile lock_waits{};                        // of all threads
};

// `cores` is also the default team size. After `step_limit` steps the program ends in a timeout.
void start_clock(int cores, std::int64_t step_limit);
Figures stop_clock();

}  // namespace parlabs::ompclock
