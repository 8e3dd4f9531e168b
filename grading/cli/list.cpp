#include <fmt/core.h>

#include <algorithm>
#include <iostream>

#include "cli/commands.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "report/json.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

std::string summary_line(const Lab& lab) {
  std::vector<std::string> models;
  for (const Part& part : lab.parts) {
    if (std::ranges::find(models, part.model) == models.end()) models.push_back(part.model);
  }
  return fmt::format("{}  {:<52} {}\n", lab.id, lab.title, joined(models, ", "));
}

}  // namespace

int list_command(const Options& options) {
  const Course& course = options.course();
  std::vector<Lab> labs;
  int status = 0;
  for (const fs::path& folder : options.folders()) {
    try {
      labs.push_back(course.lab(folder));
    } catch (const Fault& fault) {  // the other labs are still listed
      std::cerr << "parlabs: " << fault.what() << '\n';
      status = exit_status(Status::error);
    }
  }
  if (options.json()) {
    std::cout << to_json(labs);
  } else {
    for (const Lab& lab : labs)
      std::cout << (options.labs.empty() ? summary_line(lab) : lab_text(lab));
  }
  return status;
}

}  // namespace parlabs
