#include "checks/grade.hpp"

#include <algorithm>
#include <iostream>

#include "checks/pictures.hpp"
#include "cli/commands.hpp"
#include "cli/own_work.hpp"
#include "cli/print_trace.hpp"
#include "cli/terminal.hpp"
#include "process/fault.hpp"
#include "report/html.hpp"
#include "report/json.hpp"
#include "report/junit.hpp"
#include "report/platforms.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

void print_trace_of(const std::vector<Report>& reports) {
  std::vector<PartViews> parts;
  std::string feedback;
  for (const Report& report : reports) {
    feedback += report_text(report);
    for (const PartViews& part : report.observed) {
      parts.push_back({report.lab + ' ' + part.part, part.input, part.views});
    }
  }
  print_trace(parts, feedback);
}

}  // namespace

int grade_command(const Options& options) {
  if (options.labs.empty() && !options.all) {
    throw Fault("name a lab, as in `./parlabs grade lab03`, or give --all");
  }
  const Course& course = options.course();
  const std::vector<fs::path> folders = options.folders();
  const bool for_platform = std::ranges::count(platform_names, options.format) > 0;
  if (for_platform && folders.size() != 1) throw Fault(options.format + " takes one lab's results");
  Work work{.solution = options.solution,
            .from = options.from,
            .launcher = options.launcher,
            .shared_folder = options.shared_folder,
            .observed = options.shows_the_run()};
  if (!options.clock.empty()) work.clock = options.clock == "wall" ? Clock::wall : Clock::simulated;
  const Seed open_seed = options.seed ? Seed{*options.seed} : random_seed();
  const bool official = !options.from.empty() && !options.seed;

  std::vector<Report> reports;
  int status = 0;
  for (const fs::path& folder : folders) {
    const Seed seed = official ? course.secret_seed(lab_id(folder)).value_or(open_seed) : open_seed;
    const Report report = grade_lab(course, folder, work, seed);
    reports.push_back(options.reveal ? report : concealed(report));
    if (options.solution) {
      save_pictures(reports.back(), folder);
    } else if (options.from.empty()) {
      keep_own(reports.back(), folder);
    }
    status = std::max(status, exit_status(report.status()));
    if (options.format != "text") continue;
    print_feedback((reports.size() > 1 ? "\n" : "") + report_text(reports.back()));
  }
  if (options.json()) std::cout << to_json(reports);
  if (options.format == "html") std::cout << to_html(reports);
  if (options.format == "trace") print_trace_of(reports);
  if (options.format == "junit") std::cout << to_junit(reports);
  if (for_platform) std::cout << platform_results(options.format, reports.front());
  return status;
}

}  // namespace parlabs
