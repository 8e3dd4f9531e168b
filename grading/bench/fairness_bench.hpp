// `parlabs bench fairness`: whether the seed or the machine's load changes any verdict.
#pragma once

#include <vector>

#include "course/lab.hpp"

namespace parlabs {

// Prints the tables, and returns whether no verdict changed.
bool bench_fairness(const std::vector<fs::path>& lab_folders);

}  // namespace parlabs
