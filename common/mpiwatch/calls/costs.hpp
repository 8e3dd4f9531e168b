// Counts what this rank sends in a region, in all and by source line.
#pragma once

#include <cstdint>

#include "mpiwatch/board/place.hpp"
#include "mpiwatch/board/rounds.hpp"

namespace parlabs::mpiwatch {

void reset_costs();
void count_message(const Place& place, std::int64_t bytes);
void count_time(const Place& place, double virtual_seconds);
void count_barrier();
Rounds& rounds();
void record_costs();

}  // namespace parlabs::mpiwatch
