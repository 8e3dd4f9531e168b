#include "bench/surroundings.hpp"

#include <unistd.h>

#include <algorithm>
#include <fstream>

#include "process/fault.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"

namespace parlabs {
namespace {

const fs::path cgroups = "/sys/fs/cgroup";

bool set(const fs::path& file, const std::string& value) {
  return static_cast<bool>(std::ofstream(file) << value << std::flush);
}

bool has_unified_cgroups() {
  return fs::exists(cgroups / "cgroup.controllers");
}

fs::path own_cpu_group() {
  for (const std::string& line : split(read_file("/proc/self/cgroup"), '\n')) {
    const Words fields = split(line, ':');  // number, controllers, path
    if (fields.size() < 3) continue;
    if (has_unified_cgroups() ? fields[1].empty()
                              : std::ranges::count(split(fields[1], ','), "cpu") > 0) {
      return cgroups / (fields[1].empty() ? "" : "cpu") / fs::path(fields[2]).relative_path();
    }
  }
  throw Fault("this machine has no cgroup for CPU time");
}

}  // namespace

FewCpus::FewCpus(int count) {
  sched_getaffinity(0, sizeof(before_), &before_);
  cpu_set_t few;
  CPU_ZERO(&few);
  for (int cpu = 0; cpu < CPU_SETSIZE && CPU_COUNT(&few) < count; ++cpu) {
    if (CPU_ISSET(cpu, &before_)) CPU_SET(cpu, &few);
  }
  if (sched_setaffinity(0, sizeof(few), &few) != 0)
    throw Fault("cannot choose this process's CPUs");
}

FewCpus::~FewCpus() {
  sched_setaffinity(0, sizeof(before_), &before_);
}

BusyLoops::BusyLoops(int count) {
  while (std::ssize(loops_) < count) {
    loops_.emplace_back(Command{{"sh", "-c", "while :; do :; done"}}, folder_.path(),
                        folder_ / "log", Limits{}, Watch{});
  }
}

// In version 2, a group that holds processes cannot limit its children, so the new one is at the
// top.
CpuQuota::CpuQuota(double cpus)
    : home_(own_cpu_group()),
      group_((has_unified_cgroups() ? cgroups : home_) / text("parlabs-", getpid())) {
  constexpr double period = 100'000;  // in microseconds; the default
  std::error_code refused;
  fs::create_directory(group_, refused);
  if (!set(group_ / (has_unified_cgroups() ? "cpu.max" : "cpu.cfs_quota_us"),
           text(static_cast<int>(cpus * period))) ||
      !set(group_ / "cgroup.procs", text(getpid()))) {
    fs::remove(group_, refused);
    throw Fault("a quota of CPU time needs root, and leave to write in " +
                group_.parent_path().string());
  }
}

CpuQuota::~CpuQuota() {
  set(home_ / "cgroup.procs", text(getpid()));
  rmdir(group_.c_str());
}

}  // namespace parlabs
