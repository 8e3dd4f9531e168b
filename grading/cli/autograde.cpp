// What the bundles' scripts run: `prepare` when the image is made, `autograde` for a submission.

#include <cstdlib>
#include <iostream>

#include "checks/grade.hpp"
#include "classroom/batch/choose.hpp"
#include "classroom/release/tree.hpp"
#include "cli/commands.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "report/platforms.hpp"
#include "report/text.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

// A platform delivers the lab anew with each submission. It is graded from a fixed place, which
// only its owner can read, so that what was compiled for the image is found again.
Course settle_in(const fs::path& bundle) {
  const Words chosen = tool_words("home");
  const fs::path home = chosen.empty() ? "/var/lib/parlabs" : fs::absolute(chosen.front());
  fs::create_directories(home);
  fs::permissions(home, fs::perms::owner_all);
  setenv("PARLABS_CACHE", (home / "cache").c_str(), 1);

  Tree files;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(bundle)) {
    if (entry.is_regular_file()) files[entry.path().lexically_relative(bundle)] = read_whole(entry);
  }
  const fs::path folder = home / "course";
  put_tree(folder, files);
  std::vector<fs::path> outdated;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(folder)) {
    if (entry.is_regular_file() && !files.contains(entry.path().lexically_relative(folder))) {
      outdated.push_back(entry);
    }
  }
  for (const fs::path& file : outdated) fs::remove(file);

  Course course(folder);
  if (course.lab_folders().size() != 1) throw Fault(bundle.string() + " must hold one lab");
  return course;
}

Report grade_upload(const Options& options) {
  const Course course = settle_in(options.name);
  const fs::path& lab = course.lab_folders().front();
  const ScratchFolder files;
  const batch::Receipt receipt = batch::gather(course.lab(lab), options.from, files.path());
  const Work work{.from = files.path(), .secrets = {options.name, options.from, options.out}};
  Report report =
      grade_lab(course, lab, work, course.secret_seed(lab_id(lab)).value_or(random_seed()));
  report.notes = receipt.notes;
  report.unusable = !receipt.problem.empty();
  return report;
}

}  // namespace

int prepare_command(const Options& options) {
  const Course course = settle_in(options.name);
  const Report report = grade_lab(course, course.lab_folders().front(), {}, {1});
  if (!report.score()) throw Fault("this image cannot grade the lab:\n" + report_text(report));
  std::cout << report.lab << " is ready to be graded.\n";
  return 0;
}

int autograde_command(const Options& options) {
  Report report;
  try {
    report = grade_upload(options);
  } catch (const std::exception& fault) {
    report = not_graded("grader", fault.what());
  }
  put_file(options.out, platform_results(options.audience, report));
  if (options.audience == "gradescope") std::cout << report_text(report);  // for the staff alone
  if (options.audience == "classroom50") {
    put_file(fs::path(options.out).parent_path() / "release-body.md", feedback_markdown(report));
  }
  return report.score() ? 0 : exit_status(Status::error);
}

}  // namespace parlabs
