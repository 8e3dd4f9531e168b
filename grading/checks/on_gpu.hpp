// Runs a part's cases on a real GPU, and says or grades what came of them.
#pragma once

#include "checks/wall_clock.hpp"

namespace parlabs {

// Of a spec's large case.
struct GpuTime {
  std::string input;
  double seconds = 0;
  std::optional<double> copies{};  // the same in device copies, if any argument is on the device
  bool disturbed = false;          // by other work on the GPU
};

struct GpuTrial {
  std::string gpu{};
  std::optional<Finding> failure{};  // a wrong result or a crash; there is then no time
  std::optional<GpuTime> time{};
};

// Enough for a median, which only a grade needs.
inline constexpr int graded_gpu_runs = 5;

// Each run is a new process: the checked cases, which warm it up, and then a fresh large case.
// Throws Fault if the GPU cannot be used, or if a run ends at a limit, as a busy GPU's would.
GpuTrial try_on_gpu(Spec& spec, const Launcher& launch, int runs);

// Adds a note or a hint to `output`, and so changes no score.
void remark_on(const GpuTrial& trial, Item& output);

// Throws Fault if a miss may be the machine's.
void judge_gpu_time(const GpuTrial& trial, const Budget& budget, Item& time);

}  // namespace parlabs
