#include "classroom/batch/publish.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classroom/batch/edits.hpp"
#include "classroom/batch/gradebook.hpp"
#include "classroom/batch/grades.hpp"
#include "classroom/batch/summary.hpp"
#include "course/source.hpp"
#include "process/strings.hpp"
#include "toolchain/cache.hpp"

namespace parlabs::batch {
namespace {

// Whoever an earlier download brought stays until the instructor deletes their row.
void drop_deleted(const Folder& folder, Ledger& ledger, const Collected& collected,
                  Words& notices) {
  std::erase_if(ledger.students, [&](const auto& item) {
    const Student& student = item.second;
    if (!student.receipt || collected.labels.contains(student.label)) return false;
    const bool renamed =
        !ledger.encoding.empty() && is_garbled(student.label) && student.overrides.empty();
    if (!renamed && (!student.written.empty() || student.history.empty())) {
      notices.push_back(student.label +
                        ": not in this download, so their earlier hand-in stands. To drop them, "
                        "delete their row from grades.csv.");
      return false;
    }
    if (!renamed) notices.push_back(student.label + ": dropped, as their row was deleted.");
    fs::remove_all(folder.sources(student.file));
    fs::remove(folder.report(student.file));
    fs::remove(folder.result(student.file));
    return true;
  });
}

// With no hand-in and no place on the roster, a row stays only if the instructor has written in it.
void drop_empty(Ledger& ledger, const std::set<std::string>& on_roster) {
  std::erase_if(ledger.students, [&](const auto& item) {
    const Student& student = item.second;
    return !student.receipt && !on_roster.contains(student.label) &&
           (student.written.empty() || student.overrides.empty());
  });
}

std::string score_text(const Cells& row) {
  return row.contains("score") ? row.at("score") : cell(row, "status");
}

// Brings the student's rows up to date, and returns how their score moved, if it did.
std::string update_rows(Student& student, const Cells& row) {
  const std::string before = score_text(student.history.empty() ? row : student.history.back());
  std::erase(student.history, row);
  student.history.push_back(row);
  student.written = final_row(student);
  if (before == score_text(row)) return "";
  const std::string score = score_text(student.written);
  return fmt::format("{}: {} -> {}{}", student.label, before, score_text(row),
                     score == score_text(row) ? "" : " (your override stands: " + score + ")");
}

// Empty if there is none.
std::string doubt_about_score(const Student& student) {
  const std::string score = cell(student.written, "score");
  const std::string most = cell(student.written, "max_score");
  if (score.empty() || folded(score) == "ex") return "";
  const auto number = number_in(score);
  if (!number) return "is no number";
  if (*number < 0 || *number > number_in(most).value_or(*number)) return "is not from 0 to " + most;
  const std::string& before = student.overridden_out_of;
  if (!student.overrides.contains("score") || before.empty() || before == most) return "";
  return fmt::format("you gave it out of {}, and the maximum is now {}", before, most);
}

void add_notices(const Student& student, const std::optional<Result>& result, Words& notices) {
  const Receipt& receipt = student.receipt.value();
  Words notes = receipt.notes;
  if (!student.written.contains("score")) {
    if (!receipt.problem.empty()) {
      notes.push_back("put the right files in fixes/" + student.file +
                      "/, or a score in grades.csv");
    } else {
      notes.push_back(result ? result->reason : "its grading ended early; run the batch again");
    }
    notes.front().insert(0, fmt::format("NOT GRADED ({}): ", cell(student.written, "status")));
  }
  if (!notes.empty()) notices.push_back(student.label + ": " + joined(notes, "; "));
}

// The ledger comes between the copies and the tables: it alone knows the overrides for certain.
void write_tables(const Folder& folder, Ledger& ledger,
                  const std::map<fs::path, std::string>& tables, Words& notices) {
  for (const auto& [file, text] : tables) {
    const auto copy = back_up_if_edited(folder, ledger, file);
    if (copy && file == folder.gradebook()) {
      notices.push_back(fmt::format(
          "Your edited gradebook.csv is now backups/{}. Only edits of grades.csv carry over.",
          copy->filename().string()));
    }
    ledger.written_hashes[file.filename()] = hash_of(text);
  }
  save_ledger(folder, ledger);
  for (const auto& [file, text] : tables) replace_file(folder, file, text);
}

std::string roster_fact(const Roster& roster) {
  return fmt::format("gradebook.csv: the scores are in the column \"{}\", {}.",
                     readable(roster.table.header[roster.column]),
                     roster.out_of ? "out of " + number_text(*roster.out_of) : "unscaled");
}

}  // namespace

Published publish(const Folder& folder, Ledger& ledger, const Lab& lab, const Task& task,
                  const Collected& collected, const std::optional<Roster>& roster) {
  Summary summary{lab.id + "  " + lab.title, lab.points()};
  summary.facts.push_back(task.seed ? fmt::format("Seed: {}.", *task.seed)
                                    : "Seed: the course's secret one.");
  Words& notices = summary.notices;
  notices = collected.notices;
  if (!lab.questions.empty() && !fs::exists(lab.folder / "solution" / answers_file)) {
    notices.emplace_back("This copy of the lab has no key, so the questions earn no points.");
  }
  append(notices, take_edits(folder, ledger));

  drop_deleted(folder, ledger, collected, notices);
  const Words paired = roster ? pair_up(*roster, ledger, notices) : Words();
  drop_empty(ledger, {paired.begin(), paired.end()});

  if (std::ranges::any_of(ledger.students, [](const auto& one) { return is_garbled(one.first); }) ||
      (roster && !is_utf8(csv_text(roster->table)))) {
    notices.emplace_back(
        "Some names are not UTF-8. To have them read, run again with their encoding, as in "
        "--encoding GBK or --encoding windows-1252.");
  }

  bool everyone_graded = true;
  for (auto& [label, student] : ledger.students) {
    const bool gradable = student.receipt && student.receipt->problem.empty();
    const auto result = gradable ? load_result(folder, task, student.file) : std::nullopt;
    const std::string moved =
        update_rows(student, graders_row(student, result, lab.points(), ledger.due));
    if (!moved.empty()) summary.moved.push_back(moved);
    if (const std::string doubt = doubt_about_score(student); !doubt.empty()) {
      notices.push_back(fmt::format("{}: your score `{}` is kept, but {}.", label,
                                    student.written.at("score"), doubt));
    }
    if (!student.receipt) continue;
    if (result) summary.count_misses(*result);
    add_notices(student, result, notices);
    everyone_graded = everyone_graded && student.written.contains("score");
    replace_file(folder, folder.report(student.file), student_html(student, lab.id, result));
  }

  std::map<fs::path, std::string> tables = {{folder.grades(), csv_text(grades_table(ledger))}};
  if (roster) {
    tables[folder.gradebook()] = csv_text(filled_in(*roster, paired, ledger, notices));
    summary.facts.push_back(roster_fact(*roster));
  }
  write_tables(folder, ledger, tables, notices);
  replace_file(folder, folder.summary(), summary_html(summary, ledger));
  return {summary_text(summary, ledger), everyone_graded};
}

}  // namespace parlabs::batch
