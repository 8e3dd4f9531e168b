#include "classroom/batch/grades.hpp"

#include <algorithm>

#include "classroom/batch/moment.hpp"
#include "process/strings.hpp"

namespace parlabs::batch {

Words standard_columns() {
  Words columns = {"student", "score", "max_score", "status", "submitted_at", "late"};
  append(columns, check_columns);
  return columns;
}

Cells graders_row(const Student& student, const std::optional<Result>& result, int points,
                  const std::string& due) {
  Cells row = {{"student", student.label},
               {"max_score", std::to_string(points)},
               {"status", status::missing}};
  if (!student.receipt) return row;
  const Receipt& receipt = *student.receipt;
  row["status"] = receipt.problem.empty() ? status::error : receipt.problem;
  row["submitted_at"] = receipt.submitted_at;
  row["late"] = receipt.late;
  if (const auto time = read_moment(receipt.submitted_at); time && !due.empty()) {
    row["late"] = is_late(*time, read_moment(due).value()) ? "yes" : "no";
  }
  if (!result) return row;
  for (const auto& [check, score] : result->checks) row[check] = std::to_string(score);
  if (result->score) {
    row["status"] = status::graded;
    row["score"] = std::to_string(*result->score);
    row["max_score"] = std::to_string(result->max_score);
  }
  return row;
}

Cells final_row(const Student& student) {
  Cells row = student.history.back();
  const bool was_graded = row.contains("score");
  const auto is_overridden = [&](const std::string& column) {
    return student.overrides.contains(column);
  };
  for (const auto& [column, value] : student.overrides) row[column] = value;
  const auto has_number = [&](const std::string& check) { return number_in(cell(row, check)); };
  const bool adds_up =
      std::ranges::any_of(check_columns, is_overridden) &&
      (was_graded || std::ranges::all_of(check_columns, [&](const std::string& check) {
         return has_number(check).has_value();
       }));
  if (adds_up && !is_overridden("score")) {
    double total = 0;
    for (const std::string& check : check_columns) total += has_number(check).value_or(0);
    row["score"] = number_text(total);
  }
  if ((adds_up || is_overridden("score")) && !is_overridden("status")) {
    row["status"] = status::overridden;
  }
  return row;
}

Table grades_table(const Ledger& ledger) {
  Table table{standard_columns()};
  append(table.header, ledger.own_columns);
  for (const auto& [label, student] : ledger.students) {
    Words& cells = table.rows.emplace_back().cells;
    for (const std::string& column : table.header) {
      const std::string value = cell(student.written, column);
      cells.push_back(column == "student" || column == "submitted_at" ? inert(value) : value);
    }
  }
  // Excel reads UTF-8 only behind the mark, and scripts do best without it.
  table.marked = std::ranges::any_of(csv_text(table), [](unsigned char c) { return c > 127; });
  return table;
}

}  // namespace parlabs::batch
