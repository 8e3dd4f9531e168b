#include "process/process.hpp"

#include <gmock/gmock.h>

#include <cstdlib>

#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/table.hpp"

namespace parlabs {
namespace {

class Process : public ::testing::Test {
 protected:
  Exit shell(const std::string& script, const Limits& limits = {}) {
    return run_process({{"sh", "-c", script}}, folder_.path(), folder_ / "log", limits);
  }
  std::string log() const { return read_file(folder_ / "log"); }

  ScratchFolder folder_;
};

TEST_F(Process, ReportsStatusSignalAndOutput) {
  EXPECT_EQ(shell("echo out; echo err >&2; exit 3").code, 3);
  EXPECT_EQ(log(), "out\nerr\n");
  EXPECT_EQ(shell("kill -TERM $$").ending, Ending::signalled);
  EXPECT_THROW(run_process({{"/no/such/program"}}, folder_.path(), folder_ / "log", {}), Fault);
}

TEST_F(Process, InheritsNoSettings) {
  setenv("OMP_THREAD_LIMIT", "1", 1);
  EXPECT_TRUE(shell("test -z \"$OMP_THREAD_LIMIT\" && test \"$TMPDIR\" -ef .").ok());
  unsetenv("OMP_THREAD_LIMIT");
}

TEST_F(Process, LeavesNothingRunning) {
  ASSERT_TRUE(shell("sleep 60 & echo $!; setsid sh -c 'sleep 60 & echo $!; touch ready; wait' & "
                    "while [ ! -e ready ]; do sleep 0.01; done")
                  .ok());
  const Words left = split(log(), '\n');
  ASSERT_EQ(left.size(), 2U);
  for (const std::string& id : left) EXPECT_FALSE(process_info(std::stoi(id))) << id;
}

TEST_F(Process, ALimitOnCpuTimeIsNoLimitOnWallTime) {
  EXPECT_TRUE(shell("sleep 0.5", {.cpu_seconds = 0.2}).ok());
  EXPECT_EQ(shell("timeout 60 sh -c 'while :; do :; done'", {.cpu_seconds = 0.2}).ending,
            Ending::out_of_time);
}

TEST_F(Process, StopsAtEachLimit) {
  EXPECT_EQ(shell("sleep 60", {.idle_seconds = 0.1}).ending, Ending::idle);
  EXPECT_EQ(shell("head -c 2000 /dev/zero; sleep 60", {.printed_bytes = 1000}).ending,
            Ending::printed_too_much);
  EXPECT_EQ(shell("for i in 1 2 3 4 5; do sleep 60 & done; wait", {.threads = 4}).ending,
            Ending::too_many);
  EXPECT_EQ(
      shell("(head -c 50M /dev/zero; sleep 60) | tail -c 50M", {.memory_bytes = 20 << 20}).ending,
      Ending::out_of_memory);
}

}  // namespace
}  // namespace parlabs
