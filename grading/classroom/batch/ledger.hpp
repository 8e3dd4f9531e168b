// batch.json: what a batch remembers from one run to the next.
#pragma once

#include <cstdint>
#include <optional>
#include <set>
#include <string>

#include "classroom/batch/folder.hpp"
#include "classroom/batch/student.hpp"

namespace parlabs::batch {

struct Ledger {
  std::string lab;
  std::optional<std::uint64_t> seed{};  // never the course's secret one

  // The options that hold until they are given again.
  std::string course_file{};
  std::string due{};
  std::string encoding{};
  std::string roster_column{};

  Words own_columns{};  // that the instructor has added to grades.csv
  std::map<std::string, std::string> written_hashes{};  // of the tables, to notice an edit
  Students students{};
  std::set<std::string> folded_files{};  // theirs: a file system may ignore letter case

  // Adds one who is not there yet.
  Student& student(const std::string& label);
};

// A new one if the folder has none. Throws Fault if it is damaged, newer, or another lab's.
// An empty `lab` takes any lab's.
Ledger load_ledger(const Folder& folder, const std::string& lab);

void save_ledger(const Folder& folder, const Ledger& ledger);

}  // namespace parlabs::batch
