// Reads the submission_metadata.yml of a Gradescope export.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "classroom/batch/names.hpp"
#include "process/files.hpp"

namespace parlabs::batch {

inline constexpr const char* gradescope_file = "submission_metadata.yml";

struct Submitter {
  std::string name;
  std::string student_id;
  std::string email;
};

struct GradescopeSubmission {
  std::vector<Submitter> submitters;
  std::string created_at;
  Words history;  // when the submissions that are not the active one were made
};

// By the name of their folders. Throws Fault if the file is not valid YAML.
std::map<std::string, GradescopeSubmission> read_gradescope(const fs::path& file);

}  // namespace parlabs::batch
