// The instructor's own export from Canvas or Moodle: who is in it, and where this lab's score goes.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "classroom/batch/csv.hpp"
#include "classroom/batch/student.hpp"
#include "course/lab.hpp"

namespace parlabs::batch {

struct Person {
  std::size_t row;
  Identity identity;
  std::string label{};  // in grades.csv, for as long as no hand-in is theirs
  std::string group{};
  std::string submitted_at{};
  std::string late{};
};

struct Roster {
  Table table;
  std::vector<Person> people{};
  std::vector<std::size_t> name_columns{};
  std::size_t column = 0;          // for the score
  std::optional<double> out_of{};  // that column's maximum, if the file says
  bool decimal_comma = false;
};

// An empty `column` means the one that is plainly this lab's. Throws Fault if there is none.
Roster read_roster(const fs::path& file, const Lab& lab, const std::string& column,
                   const std::string& encoding);

}  // namespace parlabs::batch
