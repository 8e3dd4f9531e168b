// The launches of simulator/kernels.cu and kernels.cl, with their inputs and right results.
#pragma once

#include <string>
#include <vector>

#include "gpusim/machine/threads.hpp"

namespace parlabs {

// Every kernel takes (out, a, b, n), and `out` starts at zero. All values are small whole
// numbers, so that no order of a sum rounds.
struct Problem {
  int n;
  gpusim::Dim3 grid;
  gpusim::Dim3 block;
  double work;  // in any unit
  std::vector<float> a;
  std::vector<float> b;
  std::vector<float> expected;
};

struct Workload {
  std::string kernel;
  Problem (*problem)(int n);
  int size;
  int oclgrind_size;
  int lab_size;    // about 100,000 elements
  int large_size;  // ten times as many
};

std::vector<Workload> simulator_workloads();

}  // namespace parlabs
