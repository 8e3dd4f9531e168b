// grades.csv, which the batch writes and the instructor edits.
#pragma once

#include <optional>
#include <string>

#include "classroom/batch/csv.hpp"
#include "classroom/batch/ledger.hpp"
#include "classroom/batch/result.hpp"

namespace parlabs::batch {

// The row as the grader has it. `points` is the maximum of one who has no score.
Cells graders_row(const Student& student, const std::optional<Result>& result, int points,
                  const std::string& due);

// The student's last row from the grader, with the instructor's overrides.
Cells final_row(const Student& student);

// Turns the cells that the instructor has changed into overrides, and returns what to tell them.
// A student whose row is gone loses their Student::written. Throws Fault if an edit could be lost.
Words take_edits(const Folder& folder, Ledger& ledger);

// From each student's Student::written.
Table grades_table(const Ledger& ledger);

// Keeps a copy of the table there if it is not as the batch left it, and returns its path.
std::optional<fs::path> back_up_if_edited(const Folder& folder, const Ledger& ledger,
                                          const fs::path& table);

}  // namespace parlabs::batch
