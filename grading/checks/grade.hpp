// Grades a whole lab. CTest, `grade` and `verify` all come through here.
#pragma once

#include <optional>

#include "course/course.hpp"
#include "report/report.hpp"

namespace parlabs {

// Whose files are graded: by default those in the lab's starter/.
struct Work {
  bool solution = false;
  fs::path from{};                  // a folder of someone else's, whose code then runs in a sandbox
  std::vector<fs::path> secrets{};  // what else that code must not be able to read
  std::optional<Clock> clock{};     // in place of the course's
  std::string launcher{};           // likewise, as the user has typed it
  fs::path shared_folder{};         // likewise
  bool observed = false;            // the report gets the views of a page
};

// A broken lab gives a report of errors, so that it cannot stop the grading of other labs.
Report grade_lab(const Course& course, const fs::path& folder, const Work& work, Seed seed);

// The report of work that could not be graded.
Report not_graded(const std::string& lab_id, const std::string& reason);

}  // namespace parlabs
