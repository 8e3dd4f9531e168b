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
  const std::uint64_t seed = options.seed.value_or(random_seed());
  std::vector<Report> reports;
  int status = 0;
  for (const fs::path& folder : options.folders()) {
    reports.push_back(grade_lab(folder, {options.solution, options.from}, seed));
    status = std::max(status, exit_status(reports.back().status()));
    if (options.json()) continue;
    std::cout << (reports.size() > 1 ? "\n" : "") << report_text(reports.back()) << std::flush;
  }
  if (options.json()) std::cout << to_json(reports);
  return status;
}

}  // namespace parlabs
