// results/<student>.json: one student's grading, kept for as long as nothing that decides it
// changes.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/batch/folder.hpp"
#include "course/course.hpp"
#include "report/report.hpp"

namespace parlabs::batch {

// What all of a batch's gradings share. It reaches the workers in a file, since student code may
// be able to read their command lines.
struct Task {
  fs::path course_folder;
  fs::path course_file;
  fs::path lab;
  fs::path download;
  std::optional<std::uint64_t> seed;  // none: the course's secret one
  std::string fingerprint;            // of the lab, the course's changes, the seed and the tools
};

Task make_task(const Course& course, const Lab& lab, const fs::path& download, Seed seed);
void save_task(const Folder& folder, const Task& task);

// A part or a question that failed a check.
struct Miss {
  std::string check;
  std::string part;
  std::string kind;     // of its first finding
  std::string message;  // that finding's first line
};

struct Result {
  std::optional<int> score;  // none: not graded
  int max_score = 0;
  std::map<std::string, int> checks{};  // the scores of those that gave one
  std::vector<Miss> misses{};
  std::string reason{};  // why it is not graded
  std::string page{};    // the body of the student's report
};

// Empty unless the student's present files have been graded for this task.
std::optional<Result> load_result(const Folder& folder, const Task& task, const std::string& file);

void save_result(const Folder& folder, const Task& task, const std::string& file,
                 const Report& report);

// What a worker does: grades one student for the saved task, unless that has been done.
void grade_student(const Folder& folder, const std::string& file);

}  // namespace parlabs::batch
