// Measures a stretch of an OpenMP program on virtual cores. Call both outside any parallel region.
#pragma once

#include <cstdint>
#include <vector>

#include "driver/stack.hpp"
#include "ompclock/costs.hpp"

namespace parlabs::ompclock {

// Work that was done at one place while no other thread could run.
struct SerialWork {
  Stack stack;
  std::int64_t blocks;
};

struct Figures {
  Nanoseconds elapsed = 0;
  std::int64_t blocks = 0;                // of all threads, with library calls at their price
  std::int64_t serial_blocks = 0;         // of those, done while no other thread could run
  std::int64_t barriers = 0;              // the ends of parallel regions included
  int threads = 1;                        // in the largest team whose threads all took part
  std::vector<SerialWork> serial_work{};  // sampled; empty on one core
};

// `cores` is also the default team size. After `step_limit` steps the program ends in a timeout.
void start_clock(int cores, std::int64_t step_limit);
Figures stop_clock();

}  // namespace parlabs::ompclock
