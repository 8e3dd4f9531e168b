// `parlabs bench edits`: the time from a saved edit to the verdicts, and the memory.
#pragma once

#include <vector>

#include "course/lab.hpp"

namespace parlabs {

// False if a goal is missed. `unit` is U in seconds.
bool bench_edits(const std::vector<Lab>& labs, double unit);

}  // namespace parlabs
