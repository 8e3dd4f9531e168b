// The virtual speedup of the student's code by threads, beside the ideal and Amdahl's law.
#pragma once

#include <map>
#include <vector>

#include "report/execution.hpp"
#include "report/view.hpp"

namespace parlabs {

struct Scaling {
  std::map<int, double> seconds{};  // by threads, from 1
  // The clock's costs on the most threads, in all and by line.
  Execution::Costs costs{};
  std::vector<Execution::Line> lines{};
  double credited = 1;  // the share of that speedup which the guards against padding let count
};

// None if there is only one number of threads, or no time to compare.
std::vector<View> openmp_speedup(const Scaling& scaling);

}  // namespace parlabs
