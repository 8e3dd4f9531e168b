// The launches whose results and counters were measured on a GPU, and are kept in h100.txt.
#pragma once

#include "gpusim/tests/bench.hpp"

namespace parlabs::gpusim {

// Its kernel takes the first few of: an array of zeros for the result, an array of floats with
// whole values from 0 to 255, `n`, and `elements`.
struct Workload {
  std::string file;
  std::string kernel;
  Dim3 grid;
  Dim3 block;
  std::uint64_t n = 0;
  std::string pattern{};
  std::vector<int> elements{0};  // of a pattern: what each lane accesses, or -1 for nothing

  std::string name() const { return pattern.empty() ? kernel : kernel + "/" + pattern; }
};

struct Ran {
  Workload workload;
  LaunchReport report;
  std::uint32_t digest;  // of the result
};

// One launch for each.
std::vector<Ran> run_workloads(const std::string& compiler);

}  // namespace parlabs::gpusim
