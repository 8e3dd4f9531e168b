#include "process/cgroups.hpp"

#include <algorithm>
#include <sstream>

#include "process/strings.hpp"

namespace parlabs {
namespace {

// From the top of the mount down to the process's own group. In a container, that group's files
// lie at the top, and the other folders do not exist.
std::vector<fs::path> cgroups_of(const std::string& controller, const fs::path& root) {
  std::vector<fs::path> groups;
  for (const std::string& line : split(read_file(root / "proc/self/cgroup"), '\n')) {
    const auto fields = split(line, ':');  // number, controllers, path
    if (fields.size() < 3) continue;
    const bool names_it = std::ranges::count(split(fields[1], ','), controller) > 0;
    if (!names_it && !fields[1].empty()) continue;  // version 2 names none, and has all the rest
    groups = {root / "sys/fs/cgroup" / fields[1]};
    for (const fs::path& step : fs::path(fields[2]).relative_path()) {
      groups.push_back(groups.back() / step);
    }
    if (names_it) break;
  }
  return groups;
}

// A group's ancestors bind it too. Together the files hold a number, and perhaps its divisor.
// Version 2 writes "max" where there is no limit, and version 1 writes -1 or a huge number.
std::optional<double> least_limit(const std::vector<fs::path>& groups,
                                  std::initializer_list<const char*> files) {
  std::optional<double> least;
  for (const fs::path& group : groups) {
    std::string text;
    for (const char* file : files) text += read_file(group / file);
    double limit = 0;
    double divisor = 1;
    std::istringstream(text) >> limit >> divisor;
    if (limit > 0) least = std::min(limit / divisor, least.value_or(limit / divisor));
  }
  return least;
}

}  // namespace

std::optional<fs::path> own_cgroup(const std::string& controller) {
  const std::vector<fs::path> groups = cgroups_of(controller, "/");
  return groups.empty() ? std::nullopt : std::optional(groups.back());
}

std::optional<double> cpu_quota(const fs::path& root) {
  return least_limit(cgroups_of("cpu", root), {"cpu.max", "cpu.cfs_quota_us", "cpu.cfs_period_us"});
}

std::optional<double> memory_limit(const fs::path& root) {
  return least_limit(cgroups_of("memory", root), {"memory.max", "memory.limit_in_bytes"});
}

}  // namespace parlabs
