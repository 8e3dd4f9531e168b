// Part 2. Goal: how many warps it takes to hide a latency. latency.hpp describes the two models.
#include "latency.hpp"

#include <algorithm>

double busy_share(int warps, int work, int wait) {
  // TODO: draw a few rounds of the warps' turns. What does a round last, and what is issued in it?
  return 0;
}

int warps_to_hide(int work, int wait) {
  // TODO: the other warps' work must cover one warp's wait.
  return 0;
}

int warps_to_fill_memory(int bytes_a_cycle, int latency, int bytes_a_thread) {
  // TODO: apply Little's law to bytes.
  return 0;
}
