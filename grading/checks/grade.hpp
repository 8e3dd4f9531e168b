// Grades a whole lab. CTest, `grade` and `verify` all come through here.
#pragma once

#include <cstdint>

#include "course/lab.hpp"
#include "report/report.hpp"

namespace parlabs {

enum class Work { starter, solution };

// A broken lab gives a report of errors, so that it cannot stop the grading of other labs.
Report grade_lab(const fs::path& folder, Work work, std::uint64_t seed);

std::uint64_t random_seed();

}  // namespace parlabs
