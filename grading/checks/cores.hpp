// How many things this machine can do at the same time, for this process.
#pragma once

#include <filesystem>
#include <vector>

namespace parlabs {

// The physical cores that this process may run on, as far as its cgroups' quotas go.
int usable_cores();

// The same for these CPUs, by the /proc and /sys under `root`.
int usable_cores(const std::vector<int>& cpus, const std::filesystem::path& root);

// Whether that many threads now get a CPU each. It takes some milliseconds to find out.
bool has_free_cpus(int count);

}  // namespace parlabs
