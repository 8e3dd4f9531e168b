#include "toolchain/tools.hpp"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <optional>

#include "process/fault.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

const std::map<std::string, std::string>& found_tools() {
  static const std::map<std::string, std::string> found = {
#include "found_tools.inc"
  };
  return found;
}

fs::path built_with(const std::string& folder) {
  return found_tools().at(folder);
}

std::optional<fs::path> folder_in(const char* variable) {
  const char* value = std::getenv(variable);
  if (value == nullptr || *value == '\0') return std::nullopt;
  return fs::weakly_canonical(fs::absolute(value));
}

// The layout is that of grading/cmake/install.cmake. Empty if the program is not installed.
const fs::path& install_prefix() {
  static const fs::path prefix = [] {
    const fs::path above = fs::read_symlink("/proc/self/exe").parent_path().parent_path();
    return fs::exists(above / "share/parlabs/grading") ? above : fs::path();
  }();
  return prefix;
}

bool is_course(const fs::path& folder) {
  std::error_code closed;
  // In a folder such as /tmp anyone could have put a course, whose graders would then run as us.
  const bool open_to_all =
      (fs::status(folder, closed).permissions() & fs::perms::sticky_bit) != fs::perms::none;
  return !open_to_all && fs::is_directory(folder / "labs", closed) &&
         (fs::is_regular_file(folder / "parlabs", closed) ||
          fs::exists(folder / "course.toml", closed));
}

// The cache holds programs that we run, so nobody else may be able to write there.
bool is_ours_alone(const fs::path& folder) {
  struct stat status {};
  return lstat(folder.c_str(), &status) == 0 && S_ISDIR(status.st_mode) &&
         status.st_uid == geteuid() && (status.st_mode & S_IWOTH) == 0 &&
         access(folder.c_str(), W_OK) == 0;
}

bool claim(const fs::path& folder) {
  mkdir(folder.c_str(), S_IRWXU);
  return is_ours_alone(folder);
}

fs::path own_build_folder() {
  const fs::path course = course_folder();
  if (course != tools_folder() && is_ours_alone(course) && claim(course / "build")) {
    return course / "build";
  }
  const fs::path caches = fs::weakly_canonical(
      folder_in("XDG_CACHE_HOME").value_or(folder_in("HOME").value_or("/") / ".cache"));
  if (claim(caches) && claim(caches / "parlabs")) return caches / "parlabs";
  // A container's user often has no home.
  fs::path spare = fs::temp_directory_path() / ("parlabs-" + std::to_string(geteuid()));
  if (claim(spare)) return spare;
  throw Fault("neither " + (caches / "parlabs").string() + " nor " + spare.string() +
              " is a folder of your own. Set PARLABS_BUILD to one.");
}

}  // namespace

Words tool_words(const std::string& name) {
  std::string variable = "PARLABS_" + name;
  std::ranges::transform(variable, variable.begin(), ::toupper);
  if (const char* value = std::getenv(variable.c_str())) return split(value, ';');
  if (!found_tools().contains(name)) return {};

  Words words = split(found_tools().at(name), ';');
  constexpr std::string_view in_tools = "<tools>/";
  for (std::string& word : words) {
    if (word.starts_with(in_tools)) word = tools_folder() / word.substr(in_tools.size());
  }
  // A package may have been built on a machine with nvcc, and installed on one without.
  std::error_code closed;
  if (words.size() == 1 && words[0].starts_with('/') && !fs::exists(words[0], closed)) return {};
  return words;
}

Words tool_names() {
  Words names;
  for (const auto& [name, words] : found_tools()) {
    if (name != "course" && name != "tools" && name != "build") names.push_back(name);
  }
  return names;
}

std::string required_tool(const std::string& name, const std::string& package) {
  const Words words = tool_words(name);
  if (words.empty() || !fs::exists(words.front())) {
    throw Fault(name + " was not found. Install " + package +
                (is_installed() ? ", before building and installing parlabs"
                                : " (./parlabs does), then run: cmake " + build_folder().string()));
  }
  return words.front();
}

bool is_installed() {
  return !install_prefix().empty();
}

fs::path course_folder() {
  if (const auto chosen = folder_in("PARLABS_COURSE")) {
    if (fs::is_directory(*chosen)) return *chosen;
    throw Fault("PARLABS_COURSE is " + chosen->string() + ", which is not a folder");
  }
  if (!is_installed()) return built_with("course");
  for (fs::path folder = fs::current_path();; folder = folder.parent_path()) {
    if (is_course(folder)) return folder;
    if (!folder.has_relative_path()) return tools_folder();
  }
}

fs::path tools_folder() {
  return is_installed() ? install_prefix() / "share/parlabs" : built_with("tools");
}

fs::path library_folder() {
  return is_installed() ? install_prefix() / "lib/parlabs" : built_with("build") / "lib";
}

fs::path own_program() {
  return (is_installed() ? install_prefix() : built_with("build")) / "bin/parlabs";
}

fs::path build_folder() {
  if (const auto chosen = folder_in("PARLABS_BUILD")) return *chosen;
  if (!is_installed()) return built_with("build");
  static const fs::path own = own_build_folder();
  return own;
}

}  // namespace parlabs
