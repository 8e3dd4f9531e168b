// One OpenMP file, built for the virtual clock and for real cores.
#pragma once

#include <vector>

#include "checks/build.hpp"
#include "checks/scaling.hpp"

namespace parlabs {

inline constexpr double most_clock_cost = 10;  // in native runs on one thread

// Every power of two from 2 up to this machine's cores. Throws Fault if it has only one.
std::vector<int> real_thread_counts();

// Each call throws Fault if the file does not build or gives a wrong result, or the cores are busy.
class BothClocks {
 public:
  explicit BothClocks(const Submission& submission, bool counts_cache_lines = false);

  double virtual_speedup(const Calls& calls, int threads) const;

  // As the judge measures it. `warm_up` has other inputs.
  double real_speedup(const Calls& calls, const Calls& warm_up, int threads) const;

  // The real seconds that a call takes, as medians of five.
  double native_seconds(const Case& call) const;
  double clock_seconds(const Case& call, int threads) const;

 private:
  Outcome on_the_clock(const Case& call, int threads) const;
  fs::path built_for(const Stage& stage) const;
  Outcome run(const Case& call, const Stage& stage, const fs::path& program) const;

  const Submission& submission_;
  const Model model_ = openmp_model();
  Stage clock_;
  const fs::path modelled_ = built_for(clock_);
  const fs::path real_ = built_for(*model_.wall);
};

}  // namespace parlabs
