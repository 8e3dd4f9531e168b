// The control groups of this process, whose limits are those of a container or a batch job.
#pragma once

#include <optional>
#include <string>

#include "process/files.hpp"

namespace parlabs {

// The folder of the innermost group that the controller, such as "cpu", governs.
std::optional<fs::path> own_cgroup(const std::string& controller);

// In CPUs and in bytes, by the /proc and /sys under `root`. None where there is no limit.
std::optional<double> cpu_quota(const fs::path& root);
std::optional<double> memory_limit(const fs::path& root);

}  // namespace parlabs
