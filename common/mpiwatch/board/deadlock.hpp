// Explains a board on which no rank can go on: who waits for whom, and on which line.
#pragma once

#include <span>

#include "mpiwatch/board/board.hpp"

namespace parlabs::mpiwatch {

// Records a `deadlock`, or a `mismatch` where a rank has returned without calling a collective.
void report_deadlock(std::span<const RankState> ranks, const Meetings& meetings);

}  // namespace parlabs::mpiwatch
