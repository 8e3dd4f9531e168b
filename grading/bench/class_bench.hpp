// The part of `parlabs bench` that measures `batch`: its time for a submission, and its memory.
#pragma once

#include "course/lab.hpp"

namespace parlabs {

// Grades a made-up class of this size, and one a tenth as large. `jobs` is 0 for batch's default.
// Prints the figures, and returns whether they meet the goals.
bool bench_class(const Lab& lab, int size, int jobs, double unit);

}  // namespace parlabs
