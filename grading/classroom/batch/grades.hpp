// The rows of grades.csv.
#pragma once

#include <optional>
#include <string>

#include "classroom/batch/csv.hpp"
#include "classroom/batch/ledger.hpp"
#include "classroom/batch/result.hpp"

namespace parlabs::batch {

inline const Words check_columns(check_names.begin(), check_names.end());

// Those that the batch writes, which end in the checks'.
Words standard_columns();

// The row as the grader has it. `points` is the maximum of one who has no score.
Cells graders_row(const Student& student, const std::optional<Result>& result, int points,
                  const std::string& due);

// The student's last row from the grader, with the instructor's overrides.
Cells final_row(const Student& student);

// From each student's Student::written.
Table grades_table(const Ledger& ledger);

}  // namespace parlabs::batch
