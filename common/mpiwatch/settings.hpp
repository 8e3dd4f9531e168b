// What the judge and the ranks must agree on: the virtual cluster, and the switch for buffering.
#pragma once

namespace parlabs::mpiwatch {

// Set to anything, it lets small standard sends complete without a receive.
inline constexpr const char* buffering_variable = "PARLABS_MPI_BUFFERING";

// On the virtual clock a message of m bytes takes ts + tw * m.
inline constexpr double ts_seconds = 2e-6;
inline constexpr double tw_seconds = 1e-9;
inline constexpr double block_seconds = 1e-9;

// SimGrid's clock runs this many times faster than the virtual one. It rounds to a nanosecond,
// and the option that says otherwise is not named alike in all versions.
inline constexpr double simgrid_scale = 1000;

}  // namespace parlabs::mpiwatch
