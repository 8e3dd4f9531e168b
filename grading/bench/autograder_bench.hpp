// The part of `parlabs bench` that measures an autograder's entry point.
#pragma once

#include <vector>

#include "course/lab.hpp"

namespace parlabs {

// Runs each lab's Gradescope bundle on a right submission and on one that loops in every function.
// Prints the figures, and returns whether they fit the smallest platform.
bool bench_autograders(const std::vector<Lab>& labs);

}  // namespace parlabs
