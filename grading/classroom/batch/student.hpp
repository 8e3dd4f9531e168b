// What a batch knows about one student.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/batch/names.hpp"

namespace parlabs::batch {

// A row of grades.csv, by the columns' titles.
using Cells = std::map<std::string, std::string>;

inline std::string cell(const Cells& row, const std::string& column) {
  const auto found = row.find(column);
  return found == row.end() ? "" : found->second;
}

// The words of the column `status`.
namespace status {
inline constexpr const char* graded = "graded";
inline constexpr const char* overridden = "overridden";
inline constexpr const char* missing = "missing";
inline constexpr const char* no_files = "no files";
inline constexpr const char* ambiguous = "ambiguous";
inline constexpr const char* refused = "refused";
inline constexpr const char* error = "error";
}  // namespace status

struct Identity {
  std::string platform{};  // "canvas", "moodle", "blackboard" or "gradescope"; empty for a folder
  std::string name{};
  std::string platform_id{};  // means something on that platform alone
  Words ids{};                // a student number, a login or an email address
};

// What came of a student's uploads.
struct Receipt {
  std::string problem{};  // the status, if there is nothing to grade
  std::string submitted_at{};
  std::string late{};                          // "yes" or "no", if the platform says
  std::map<std::string, std::string> files{};  // where each of the lab's files was found
  Words superseded{};
  Words notes{};  // what the instructor should look at
};

// One hand-in, as one download brought it.
struct Arrival {
  std::string download;
  std::string digest;

  bool operator==(const Arrival&) const = default;
};

struct Student {
  std::string label;   // unique; the column `student`
  std::string file{};  // unique; the name of their sources, result and report
  Identity identity{};
  std::optional<Receipt> receipt{};  // none if they handed in nothing
  std::vector<Arrival> arrivals{};   // the last one stands

  Cells overrides{};
  std::string overridden_out_of{};  // the maximum when `score` was last overridden
  Cells written{};                  // their row in the last grades.csv
  std::vector<Cells> history{};     // each different row that the grader has given them
};

inline std::string label_of(const std::string& name, const std::string& id) {
  return name.empty() || id.empty() ? name + id : name + " (" + id + ")";
}

using Students = std::map<std::string, Student>;  // by label

}  // namespace parlabs::batch
