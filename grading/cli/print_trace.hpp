// `--format trace`, of `grade` and `run`.
#pragma once

#include <iostream>

#include "process/fault.hpp"
#include "report/trace_events.hpp"

namespace parlabs {

// The feedback goes to standard error, since the file has no place for it.
inline void print_trace(const std::vector<PartViews>& parts, const std::string& feedback) {
  std::cerr << feedback;
  const std::string events = trace_events(parts);
  if (events.empty()) {
    throw Fault(
        "there is no timeline to export. Only MPI and OpenMP code that builds has one, and a "
        "hidden check hides it. --format html shows kernels too.");
  }
  std::cout << events;
}

}  // namespace parlabs
