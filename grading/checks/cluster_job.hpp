// Runs a part's cases on a real cluster, through the user's launcher.
#pragma once

#include "checks/run.hpp"
#include "course/cluster.hpp"
#include "process/files.hpp"

namespace parlabs {

// For the user's own code only: no sandbox reaches the other nodes.
class ClusterJob {
 public:
  // Copies the program to where the nodes see it, for as long as this object lives.
  ClusterJob(Cluster cluster, fs::path program, const Submission& submission);

  // Starts as many ranks as each of the cases has workers. Throws Fault if they share cores, or
  // unless they all return: the code has done so under the watch, and a cluster can fail in ways
  // that look like its fault.
  Run run(const std::vector<Case>& cases);

  // Whether nothing else kept the cores of the latest run busy.
  bool had_free_cpus() const { return had_free_cpus_; }

 private:
  Exit launch(const fs::path& folder, int ranks) const;

  Cluster cluster_;
  fs::path program_;
  const Submission& submission_;
  ScratchFolder shared_;
  bool had_free_cpus_ = true;
};

}  // namespace parlabs
