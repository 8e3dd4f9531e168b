// Grades a whole lab. CTest, `grade` and `verify` all come through here.
#pragma once

#include <cstdint>

#include "course/lab.hpp"
#include "report/report.hpp"

namespace parlabs {

// Whose files are graded: by default those in the lab's starter/.
struct Work {
  bool solution = false;
  fs::path from{};  // a folder of someone else's, whose code then runs in a sandbox
};

// A broken lab gives a report of errors, so that it cannot stop the grading of other labs.
Report grade_lab(const fs::path& folder, const Work& work, std::uint64_t seed);

std::uint64_t random_seed();

}  // namespace parlabs
