#include "bench/surroundings.hpp"

#include <unistd.h>

#include <fstream>

#include "checks/cores.hpp"
#include "process/cgroups.hpp"
#include "process/fault.hpp"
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
  if (const auto group = own_cgroup("cpu")) return *group;
  throw Fault("this machine has no cgroup for CPU time");
}

}  // namespace

FewCpus::FewCpus(int count) {
  sched_getaffinity(0, sizeof(before_), &before_);
  cpu_set_t few;
  CPU_ZERO(&few);
  for (const int cpu : own_cpus()) {
    if (CPU_COUNT(&few) < count) CPU_SET(cpu, &few);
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
