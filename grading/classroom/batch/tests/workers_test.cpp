// How many students a batch grades at a time.
#include "classroom/batch/workers.hpp"

#include <gtest/gtest.h>

#include "checks/cores.hpp"
#include "process/cgroups.hpp"

namespace parlabs::batch {
namespace {

class Container : public ::testing::Test {
 protected:
  void write(const std::string& path, const std::string& content) {
    fs::create_directories((root / path).parent_path());
    write_file(root / path, content + "\n");
  }

  ScratchFolder root;
};

TEST_F(Container, ItsMemoryBoundsTheJobs) {
  write("proc/self/cgroup", "0::/class/job");
  write("sys/fs/cgroup/class/job/memory.max", "max");
  EXPECT_EQ(memory_limit(root.path()), std::nullopt);
  write("sys/fs/cgroup/class/memory.max", "1000000000");
  EXPECT_EQ(memory_limit(root.path()), 1e9);
  EXPECT_EQ(default_jobs(root.path()), 1);
}

TEST_F(Container, ItsQuotaBoundsTheJobsOnOldCgroupsToo) {
  write("proc/self/cgroup", "5:memory:/docker/a\n4:cpu,cpuacct:/docker/a\n0::/");
  write("sys/fs/cgroup/memory/memory.limit_in_bytes", "9223372036854771712");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000");
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "150000");
  EXPECT_EQ(default_jobs(root.path()), std::min<int>(2, own_cpus().size()));
  write("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "50000");
  EXPECT_EQ(default_jobs(root.path()), 1);
}

}  // namespace
}  // namespace parlabs::batch
