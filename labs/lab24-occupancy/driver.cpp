// Exposes lab 24's functions to the judge.
#include "driver/calls.hpp"
#include "latency.hpp"
#include "occupancy.hpp"
#include "scores.hpp"

#ifdef PART_LAUNCH
#include "gpusim/driver.hpp"
#endif

void parlabs::expose_functions() {
#ifdef PART_OCCUPANCY
  expose("resident_blocks", resident_blocks);
  expose("occupancy", occupancy);
  expose("best_block_size", best_block_size);
#endif
#ifdef PART_LATENCY
  expose("busy_share", busy_share);
  // The grader compares all three results in the same way, as doubles.
  expose("warps_to_hide", [](int work, int wait) -> double { return warps_to_hide(work, wait); });
  expose("warps_to_fill_memory", [](int rate, int latency, int each) -> double {
    return warps_to_fill_memory(rate, latency, each);
  });
#endif
#ifdef PART_LAUNCH
  expose("all_scores", all_scores);
#endif
}
