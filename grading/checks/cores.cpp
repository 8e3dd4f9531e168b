#include "checks/cores.hpp"

#include <sched.h>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <ctime>
#include <thread>

#include "process/cgroups.hpp"
#include "process/files.hpp"
#include "process/words.hpp"

namespace parlabs {
namespace {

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
  Cores cores;
  if (const auto quota = cpu_quota(root)) cores.quota = std::min<double>(*quota, cores.quota);
  for (const int cpu : cpus) {
    const fs::path folder = root / "sys/devices/system/cpu" / text("cpu", cpu);
    const std::string siblings = read_file(folder / "topology/thread_siblings_list");
    cores.physical.set(siblings.empty() ? cpu : std::stoi(siblings));
  }
  return cores;
}

std::vector<int> own_cpus() {
  cpu_set_t allowed;
  CPU_ZERO(&allowed);
  sched_getaffinity(0, sizeof(allowed), &allowed);
  std::vector<int> cpus;
  for (int cpu = 0; cpu < CPU_SETSIZE; ++cpu) {
    if (CPU_ISSET(cpu, &allowed)) cpus.push_back(cpu);
  }
  return cpus;
}

Cores own_cores() {
  return cores_of(own_cpus(), "/");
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
