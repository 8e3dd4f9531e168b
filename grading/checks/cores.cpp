#include "checks/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <ctime>
#include <sstream>
#include <thread>

#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"

namespace parlabs {
namespace {

constexpr int no_quota = Cores::no_quota;

// In whole CPUs. Version 2 writes "max" where there is none, and version 1 writes -1.
int quota_of(const fs::path& group) {
  std::istringstream numbers(read_file(group / "cpu.max") + read_file(group / "cpu.cfs_quota_us") +
                             read_file(group / "cpu.cfs_period_us"));
  long quota = 0;
  long period = 0;
  numbers >> quota >> period;
  return quota > 0 && period > 0 ? std::min<long>(quota / period, no_quota) : no_quota;
}

// A group's ancestors bind it too. In a container, its own files lie at the top of the mount.
int smallest_quota(const fs::path& root) {
  int smallest = no_quota;
  for (const std::string& line : split(read_file(root / "proc/self/cgroup"), '\n')) {
    const std::vector<std::string> fields = split(line, ':');  // number, controllers, path
    if (fields.size() < 3) continue;
    fs::path group = root / "sys/fs/cgroup" / fields[1];
    smallest = std::min(smallest, quota_of(group));
    for (const fs::path& step : fs::path(fields[2]).relative_path()) {
      smallest = std::min(smallest, quota_of(group /= step));
    }
  }
  return smallest;
}

double thread_seconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return static_cast<double>(now.tv_sec) + static_cast<double>(now.tv_nsec) * 1e-9;
}

}  // namespace

void Cores::add(const Cores& others) {
  physical |= others.physical;
  quota = std::min(quota, others.quota);
}

int Cores::count() const {
  return std::min(static_cast<int>(physical.count()), quota);
}

Cores cores_of(const std::vector<int>& cpus, const fs::path& root) {
  Cores cores{.quota = smallest_quota(root)};
  for (const int cpu : cpus) {
    const fs::path folder = root / "sys/devices/system/cpu" / text("cpu", cpu);
    const std::string siblings = read_file(folder / "topology/thread_siblings_list");
    cores.physical.set(siblings.empty() ? cpu : std::stoi(siblings));
  }
  return cores;
}

Cores own_cores() {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  sched_getaffinity(0, sizeof(allowed), &allowed);
  std::vector<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &allowed)) cpus.push_back(cpu);
  }
  return cores_of(cpus, "/");
}

int usable_cores() {
  return own_cores().count();
}

// A thread that shares its CPU with another gets about half of it.
bool has_free_cpus(int count) {
  constexpr std::chrono::duration<double> span(0.025);
  constexpr double enough = 0.75;
  const auto end = std::chrono::steady_clock::now() + span;
  std::atomic<bool> all_had_enough = true;
  std::vector<std::jthread> threads(count);
  for (std::jthread& thread : threads) {
    thread = std::jthread([&] {
      while (std::chrono::steady_clock::now() < end) {
      }
      if (thread_seconds() < enough * span.count()) all_had_enough = false;
    });
  }
  threads.clear();
  return all_had_enough;
}

}  // namespace parlabs
