#include "toolchain/tools.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>

#include "process/fault.hpp"
#include "process/strings.hpp"

namespace parlabs {

Words tool_words(const std::string& name) {
  static const std::map<std::string, std::string> found = {
#include "found_tools.inc"
  };
  std::string variable = "PARLABS_" + name;
  std::ranges::transform(variable, variable.begin(), ::toupper);
  if (const char* value = std::getenv(variable.c_str())) return split(value, ';');
  return found.contains(name) ? split(found.at(name), ';') : Words{};
}

std::string required_tool(const std::string& name, const std::string& package) {
  const Words words = tool_words(name);
  if (words.empty() || !fs::exists(words.front())) {
    throw Fault(name + " was not found. Install " + package +
                " (./parlabs does), then run: cmake " + build_folder().string());
  }
  return words.front();
}

fs::path course_folder() {
  return tool_words("course").at(0);
}

fs::path tools_folder() {
  return tool_words("tools").at(0);
}

fs::path library_folder() {
  return build_folder() / "lib";
}

fs::path own_program() {
  return build_folder() / "bin" / "parlabs";
}

fs::path build_folder() {
  return tool_words("build").at(0);
}

}  // namespace parlabs
