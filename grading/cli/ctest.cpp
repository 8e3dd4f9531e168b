// The commands behind `ctest`. A lab's first test grades the whole lab, and leaves the verdicts
// in a folder that belongs to that ctest process; its other tests and the closing hook read them.
#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <set>

#include "cli/commands.hpp"
#include "cli/own_work.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/table.hpp"
#include "process/words.hpp"
#include "report/text.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr int skipped_status = 77;  // SKIP_RETURN_CODE in lab.cmake

// The start time tells a ctest apart from an earlier one with the same process id.
fs::path run_folder() {
  const auto ctest = process_info(getppid());
  if (!ctest) throw Fault("cannot read /proc");
  return build_folder() / "runs" / text(ctest->id, "-", ctest->started);
}

fs::path verdict_file(const fs::path& run, const std::string& lab, std::string_view check) {
  return run / text(lab, ".", check);
}

void store(const Report& report, const fs::path& run) {
  for (const Check check : all_checks) {
    const Status status = report[check].status();
    write_file(verdict_file(run, report.lab, name_of(check)),
               text(status == Status::skipped ? skipped_status : exit_status(status), "\n",
                    check_text(report, check)));
  }
  write_file(verdict_file(run, report.lab, "report"), report_text(report));
}

// CTest calls its hooks even when it only lists the tests.
bool ctest_only_lists() {
  const auto words = split(read_file(text("/proc/", getppid(), "/cmdline")), '\0');
  return std::ranges::any_of(words, [](const std::string& word) {
    return word == "-N" || word.starts_with("--show-only") || word == "--print-labels";
  });
}

// Those of a ctest that was stopped before its closing hook.
void remove_abandoned_runs(const fs::path& runs) {
  std::error_code gone;
  const auto yesterday = fs::file_time_type::clock::now() - std::chrono::hours(24);
  for (const fs::directory_entry& run : fs::directory_iterator(runs, gone)) {
    if (run.last_write_time(gone) < yesterday) fs::remove_all(run, gone);
  }
}

}  // namespace

int ctest_labs_command(const Options& options) {
  const std::vector<fs::path> stock = lab_folders(course_folder());
  for (const fs::path& folder : options.folders()) {
    if (std::ranges::count(stock, folder) == 0) std::cout << folder.string() << '\n';
  }
  return 0;
}

int ctest_check_command(const Options& options) {
  const fs::path folder = options.folders().at(0);
  const std::string lab = lab_id(folder);
  const fs::path run = run_folder();
  fs::create_directories(run);
  const FileLock lock(verdict_file(run, lab, "lock"));
  if (!fs::exists(verdict_file(run, lab, "report"))) {
    store(grade_own(options.course(), folder), run);
  }
  const std::string verdict = read_file(verdict_file(run, lab, options.check));
  std::cout << verdict.substr(verdict.find('\n') + 1);
  return std::stoi(verdict);
}

int ctest_report_command(const Options& options) {
  const fs::path run = run_folder();
  if (!fs::exists(run)) {
    if (options.shared || ctest_only_lists()) return 0;
    Words ids;
    for (const fs::path& folder : options.folders()) ids.push_back(lab_id(folder));
    throw Fault("no test matched, so nothing was graded. From here you can run\n  ctest -R " +
                joined(ids, "\n  ctest -R "));
  }
  const std::set<fs::path> files(fs::directory_iterator(run), {});
  for (const fs::path& file : files) {
    if (file.extension() == ".report") std::cout << '\n' << read_file(file);
  }
  fs::remove_all(run);
  remove_abandoned_runs(run.parent_path());
  return 0;
}

}  // namespace parlabs
