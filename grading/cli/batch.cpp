#include <fmt/core.h>

#include <algorithm>

#include "checks/trust.hpp"
#include "classroom/batch/edits.hpp"
#include "classroom/batch/moment.hpp"
#include "classroom/batch/publish.hpp"
#include "classroom/batch/workers.hpp"
#include "cli/commands.hpp"
#include "process/fault.hpp"
#include "process/interrupt.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

using namespace batch;

// An option holds for later runs in the same folder, so that leaving it out loses nothing.
void remember(const BatchOptions& options, Ledger& ledger) {
  if (!options.encoding.empty()) ledger.encoding = options.encoding;
  to_utf8("\xFF", ledger.encoding);  // an unknown one is refused now
  if (!options.due.empty() && !read_moment(options.due)) {
    throw Fault("--due takes a time such as \"2027-03-01 23:59\" or 2027-03-01T23:59-05:00");
  }
  if (!options.due.empty()) ledger.due = options.due;
  if (!options.column.empty()) ledger.roster_column = options.column;
}

// Without its course file, a later run would change the scores and show the hidden checks.
Course course_for(const Options& options, const Folder& folder) {
  const std::string earlier = load_ledger(folder, "").course_file;
  if (options.course_file.empty() && !earlier.empty()) {
    if (!fs::exists(earlier)) {
      throw Fault(folder.top.string() + " was graded with " + earlier +
                  ", which is gone. Name a course file with --course; it may be empty.");
    }
    return Course(course_folder(), earlier);
  }
  return options.course();
}

std::optional<Roster> roster_for(const BatchOptions& options, const Folder& folder,
                                 const Ledger& ledger, const Lab& lab) {
  const fs::path file = options.roster.empty() ? folder.roster() : fs::path(options.roster);
  if (!fs::exists(file)) return std::nullopt;
  Roster roster = read_roster(file, lab, ledger.roster_column, ledger.encoding);
  replace_file(folder, folder.roster(), read_file(file));
  return roster;
}

Seed seed_for(const Options& options, const Course& course, Ledger& ledger) {
  const auto secret = course.secret_seed(ledger.lab);
  if (secret && options.seed) {
    throw Fault("the course file's secret_seed decides the seed, so leave out --seed");
  }
  if (secret) {
    ledger.seed.reset();
    return *secret;
  }
  ledger.seed = options.seed.value_or(ledger.seed.value_or(random_seed().value));
  return {*ledger.seed};
}

// What is wrong with grades.csv or --due is said before the grading, and not after it.
void check_ahead(const Folder& folder, Ledger ledger, Collected& collected) {
  take_edits(folder, ledger);
  if (ledger.due.empty()) return;
  bool applies = false;
  for (const auto& [label, student] : ledger.students) {
    const auto time = student.receipt ? read_moment(student.receipt->submitted_at) : std::nullopt;
    if (time) is_late(*time, read_moment(ledger.due).value());
    applies = applies || time;
  }
  if (!applies) collected.notices.emplace_back("--due has no effect: this download has no times.");
}

// By their Student::file. A grading that gave no score is tried again.
std::map<std::string, std::string> labels_to_grade(const Folder& folder, const Task& task,
                                                   const Ledger& ledger) {
  std::map<std::string, std::string> labels;
  int done = 0;
  for (const auto& [label, student] : ledger.students) {
    if (!student.receipt || !student.receipt->problem.empty()) continue;
    if (const auto result = load_result(folder, task, student.file); result && result->score) {
      ++done;
    } else {
      fs::remove(folder.result(student.file));
      labels[student.file] = label;
    }
  }
  fmt::print(stderr, "{} to grade, {} graded before and unchanged\n", labels.size(), done);
  return labels;
}

void grade_class(const BatchOptions& options, const Folder& folder, const Lab& lab,
                 const Task& task, const Ledger& ledger) {
  const auto labels = labels_to_grade(folder, task, ledger);
  if (labels.empty()) return;
  Words files;
  for (const auto& [file, label] : labels) files.push_back(file);
  int count = 0;
  const Finished finished = [&](const std::string& file) {
    const auto result = load_result(folder, task, file);
    fmt::print(stderr, "[{}/{}] {}: {}\n", ++count, files.size(), labels.at(file),
               result && result->score ? fmt::format("{}/{}", *result->score, result->max_score)
                                       : "not graded");
  };
  if (options.slurm) {
    return grade_on_slurm(folder, files, options.jobs, options.slurm_options, finished);
  }
  // Refuses once, and not for each student.
  sandbox_for(lab.folder, folder.sources(files.front()), {folder.top, task.download});
  // On the wall clock, gradings side by side would cost each other points.
  const int jobs = lab.clock == Clock::wall ? 1 : default_jobs();
  grade_here(folder, files, options.jobs > 0 ? options.jobs : jobs, finished);
}

}  // namespace

int batch_command(const Options& options) {
  const Folder folder{fs::weakly_canonical(fs::absolute(options.out))};
  if (*fs::relative(options.batch.submissions, folder.top).begin() != "..") {
    throw Fault("the submissions must lie outside the --out folder");
  }
  const Course course = course_for(options, folder);
  const Lab lab = course.lab(course.find(options.labs.at(0)));
  const FolderClaim claim(folder);
  Ledger ledger = load_ledger(folder, lab.id);
  ledger.course_file = course.file();
  remember(options.batch, ledger);
  const Seed seed = seed_for(options, course, ledger);
  const std::optional<Roster> roster = roster_for(options.batch, folder, ledger, lab);
  Collected collected = collect(options.batch.submissions, lab, folder, ledger);
  check_ahead(folder, ledger, collected);
  save_ledger(folder, ledger);

  const Task task = make_task(course, lab, options.batch.submissions, seed);
  save_task(folder, task);
  try {
    grade_class(options.batch, folder, lab, task, ledger);
  } catch (const Interrupted&) {
    fmt::print(stderr, "Stopped. The same command goes on from here.\n");
    throw;
  }

  const Published published = publish(folder, ledger, lab, task, collected, roster);
  fmt::print("{}\nWritten to {}: grades.csv, {}summary.html, reports/ and sources/\n",
             published.text, options.out, roster ? "gradebook.csv, " : "");
  return published.everyone_graded ? 0 : 2;
}

int batch_worker_command(const Options& options) {
  const Words& words = options.batch.worker_words;
  if (words.size() != 2) throw Fault("batch-worker takes the output folder and a student");
  grade_student({words[0]}, words[1]);
  return 0;
}

}  // namespace parlabs
