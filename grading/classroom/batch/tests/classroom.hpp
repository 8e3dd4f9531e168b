// A download and an output folder, taken through a batch in which no code is run.
#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "classroom/batch/publish.hpp"

namespace parlabs::batch::testing {

// By path, in order. A path that ends in a slash is a folder.
using Files = std::vector<std::pair<std::string, std::string>>;

void write_files(const fs::path& folder, const Files& files);

// The bytes of an archive, in the format that `name` ends in. Bytes that begin with "-> " make a
// link.
std::string packed(const Files& files, const std::string& name = "a.zip");

// The three files of lab04, in `folder`. Their hello.cpp says what they are to score.
Files work(const std::string& folder, int score);

Files operator+(Files files, const Files& more);

const Lab& lab04();

// The rows of a table that a batch wrote, by their first cell.
std::map<std::string, Cells> rows_of(const fs::path& file);

class Classroom : public ::testing::Test {
 protected:
  // Of a download with these files. The grader's place is taken by the number in hello.cpp, which
  // all goes to `output`.
  void run(const Files& files);
  void run_on(const fs::path& download);

  void set_roster(const std::string& text) { write_file(scratch / "roster.csv", text); }
  void edit_grades(const std::string& old_text, const std::string& new_text) const;

  Cells row(const std::string& student) const { return rows_of(folder.grades()).at(student); }
  std::map<std::string, std::string> scores() const;
  const Receipt& receipt(const std::string& student) const;

  ScratchFolder scratch;
  Folder folder{scratch / "out"};
  std::string due;
  std::string encoding;
  std::string column;
  Ledger ledger;
  Published published{};
};

using Scores = std::map<std::string, std::string>;

// What the Fault that `action` throws says.
std::string fault_of(const std::function<void()>& action);

}  // namespace parlabs::batch::testing
