// How many things this machine can do at the same time, for this process.
#pragma once

#include <bitset>
#include <filesystem>
#include <vector>

namespace parlabs {

// What some processes of one machine may run on.
struct Cores {
  static constexpr int no_quota = 1 << 20;

  std::bitset<1024> physical{};  // each core by the first of its threads
  int quota = no_quota;          // of their cgroups, in whole CPUs

  void add(const Cores& others);
  int count() const;
};

// Those of these CPUs, by the /proc and /sys under `root`.
Cores cores_of(const std::vector<int>& cpus, const std::filesystem::path& root);

// The numbers of the CPUs that this process may run on.
std::vector<int> own_cpus();

// Their cores, and the count of those.
Cores own_cores();
int usable_cores();

// Whether that many threads now get a CPU each. It takes some milliseconds to find out.
bool has_free_cpus(int count);

}  // namespace parlabs
