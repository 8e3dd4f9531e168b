// Counts what this rank sends and computes in a region, in all and by source line.
#pragma once

#include <cstdint>

#include "driver/network.hpp"
#include "mpiwatch/board/place.hpp"
#include "mpiwatch/board/rounds.hpp"

namespace parlabs::mpiwatch {

enum class Mode : std::uint8_t;

// Of the student's code, on the virtual clock.
[[gnu::visibility("hidden")]] extern std::uint64_t basic_blocks;

// That of the regions that follow.
Network& network();

void reset_costs();
void count_message(const Place& place, std::int64_t bytes);
void count_mode(Mode mode, std::int64_t bytes);
void count_time(const Place& place, double virtual_seconds);
void count_barrier();
void note_wildcard();
Rounds& rounds();
void record_costs();

}  // namespace parlabs::mpiwatch
