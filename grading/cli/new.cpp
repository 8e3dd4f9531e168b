#include <iostream>

#include "classroom/release/scaffold.hpp"
#include "cli/commands.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"

namespace parlabs {

int new_command(const Options& options) {
  if (options.name.empty()) throw Fault("name the lab, as in: parlabs new scan");
  const Course& course = options.course();
  const fs::path folder =
      scaffold_lab(course, Options::outside_a_course() ? fs::current_path() / options.name
                                                       : fs::path(options.name));
  std::cout << "Wrote " << folder.string() << ". Make it your own (docs/labs.md), and then run:\n"
            << "  parlabs verify " << shell_quoted(folder) << '\n';
  if (folder.parent_path() != course.folder() / "labs") {
    std::cout << "To make it one of the course's labs, list it under private_labs in "
              << course_file << ".\n";
  }
  return 0;
}

}  // namespace parlabs
