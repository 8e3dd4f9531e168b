// Words where the time of a run on the OpenMP clock went.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "checks/run.hpp"

namespace parlabs {

struct TimeLoss {
  const char* cost;
  const char* name;
  const char* note;  // is followed by "12% of the time"
};

// The serial part comes first.
inline constexpr std::array<TimeLoss, 4> time_losses = {{
    {"serial_seconds", "serial part", "on one thread, so the others idle"},
    {"imbalance_seconds", "imbalance", "uneven shares, so threads idle"},
    {"lock_seconds", "waiting for locks", "threads wait for a lock"},
    {"overhead_seconds", "overhead", "overhead takes"},
}};

// A smaller share of the time is not worth a word.
inline constexpr double least_share_to_name = 0.02;

// The share of all the cores' time that was not work. 0 where the clock does not split the time.
double lost_share(const Outcome& outcome);

// One sentence on the whole call.
std::string time_split(const Outcome& outcome);

// The lines that lost the most, each with its cause. `costs` are those of this call.
std::vector<Location> losing_lines(const Outcome& outcome,
                                   const std::vector<Record::LineCost>& costs);

}  // namespace parlabs
