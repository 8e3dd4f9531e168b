#include <algorithm>

#include "cli/commands.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {

const Course& Options::course() const {
  if (!known_course) known_course.emplace(course_folder(), course_file);
  return *known_course;
}

bool Options::outside_a_course() {
  return is_installed() && course_folder() == tools_folder();
}

std::vector<fs::path> Options::folders() const {
  const Course& known = course();
  if (labs.empty()) return known.lab_folders();
  std::vector<fs::path> found;
  for (const std::string& lab : labs) {
    const fs::path folder = known.find(lab);
    if (std::ranges::find(found, folder) == found.end()) found.push_back(folder);
  }
  return found;
}

}  // namespace parlabs
