// How far a student has got with a lab, for `list` and `hint`. No grade is ever taken from it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "report/report.hpp"

namespace parlabs {

// From the last grading of the lab's own starter/.
struct Standing {
  int score = 0;
  int max_score = 0;  // 0 before the first grading
  std::map<std::string, std::string> file_hashes{};
  std::map<std::string, std::string> failed_checks{};  // the first of each part that failed one
  std::vector<std::string> failed_questions{};
  std::map<std::string, std::size_t> hints_given{};  // by part
};

// It lies in the build folder. One that is missing or damaged is as before the first grading.
Standing read_standing(const fs::path& lab_folder);
void write_standing(const fs::path& lab_folder, const Standing& standing);

// A report that has no score changes nothing.
void record_standing(const fs::path& lab_folder, const Report& report);

bool edited_since(const fs::path& lab_folder, const Standing& standing);

}  // namespace parlabs
