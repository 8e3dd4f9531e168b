// Stopwatches and a memory gauge for the benchmarks.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "process/process.hpp"

namespace parlabs {

double seconds_for(const std::function<void()>& work);

// Of five runs.
double median_seconds(const std::function<void()>& work);

// The largest sum, sampled while `work` runs, of the proportional set sizes of all descendants.
std::uint64_t peak_memory_of_children(const std::function<void()>& work);

// Returns what the command printed. Throws Fault unless its status is 0.
std::string run_to_success(const Command& command, const fs::path& folder);

}  // namespace parlabs
