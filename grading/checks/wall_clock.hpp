// Measures a part's speedup on this machine's real cores.
#pragma once

#include <functional>
#include <mutex>

#include "checks/run.hpp"
#include "process/parallel.hpp"

namespace parlabs {

// Runs cases in a new process.
using Launcher = std::function<Run(const std::vector<Case>&)>;

// Commands run two at a time. While one slot is held, no other can run beside this thread's.
class Quiet {
  inline static std::mutex one_at_a_time;
  std::lock_guard<std::mutex> turn_{one_at_a_time};
  ProcessSlot slot_;
};

// Whether the wall clock has anything to judge.
bool has_speedup(const std::vector<Budget>& budgets, const Spec& spec);

// Throws Fault if the machine has too few cores for the spec's speedup.
void require_cores_for(const Spec& spec);

struct WallSpeedup {
  double value = 0;
  std::optional<Run> failed{};  // a run that was wrong or did not end; there is then no value
  bool disturbed = false;       // by other work on the machine
};

// The median of some pairs of runs. Noise lowers it, so one below `enough` is measured again.
WallSpeedup measure_speedup(const Spec& spec, const Launcher& launch, double enough);

// As judge_budgets, but with the real speedup. `modelled` gives the counts, and the lines that
// explain a miss. Returns a real run that failed, and throws Fault if a miss may be the machine's.
std::optional<Run> judge_on_the_wall_clock(std::vector<Budget> budgets, Spec& spec, Run modelled,
                                           const Launcher& launch, Item& item);

}  // namespace parlabs
