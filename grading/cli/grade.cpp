#include "checks/grade.hpp"

#include <algorithm>
#include <iostream>

#include "cli/commands.hpp"
#include "process/fault.hpp"
#include "report/json.hpp"
#include "report/text.hpp"

namespace parlabs {

int grade_command(const Options& options) {
  if (options.labs.empty() && !options.all) {
    throw Fault("name a lab, as in `./parlabs grade lab03`, or give --all");
  }
  const Course course = options.course();
  Work work{options.solution, options.from};
  if (!options.clock.empty()) work.clock = options.clock == "wall" ? Clock::wall : Clock::simulated;
  const Seed open_seed = options.seed ? Seed{*options.seed} : random_seed();
  const bool official = !options.from.empty() && !options.seed;
  std::vector<Report> reports;
  int status = 0;
  for (const fs::path& folder : options.folders()) {
    const Seed seed = official ? course.secret_seed(lab_id(folder)).value_or(open_seed) : open_seed;
    const Report report = grade_lab(course, folder, work, seed);
    reports.push_back(options.reveal ? report : concealed(report));
    status = std::max(status, exit_status(reports.back().status()));
    if (options.json()) continue;
    std::cout << (reports.size() > 1 ? "\n" : "") << report_text(reports.back()) << std::flush;
  }
  if (options.json()) std::cout << to_json(reports);
  return status;
}

}  // namespace parlabs
