// What else goes on in the machine, or how little of it a grading gets. Each holds for this process
// and all that it starts, for as long as the object lives.
#pragma once

#include <sched.h>

#include <list>

#include "process/files.hpp"
#include "process/session.hpp"

namespace parlabs {

class FewCpus {
 public:
  explicit FewCpus(int count);
  FewCpus(const FewCpus&) = delete;
  FewCpus& operator=(const FewCpus&) = delete;
  ~FewCpus();

 private:
  cpu_set_t before_{};
};

// Each is a session of its own, since Linux may share the CPUs out among sessions first. They all
// run on the grading's two CPUs, or a large machine would not notice them.
class BusyLoops {
 public:
  explicit BusyLoops(int count);

 private:
  FewCpus cpus_{2};
  ScratchFolder folder_;
  std::list<Session> loops_;
};

// A cgroup's quota, as in an autograder's container. Throws Fault if this user cannot make one.
class CpuQuota {
 public:
  explicit CpuQuota(double cpus);
  CpuQuota(const CpuQuota&) = delete;
  CpuQuota& operator=(const CpuQuota&) = delete;
  ~CpuQuota();

 private:
  fs::path home_;
  fs::path group_;
};

}  // namespace parlabs
