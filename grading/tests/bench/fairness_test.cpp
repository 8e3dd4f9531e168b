// The benchmark of fairness must notice a verdict that depends on the machine.
#include <gmock/gmock.h>

#include "bench/plain_threshold.hpp"
#include "tests/commands.hpp"

namespace parlabs::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

TEST(Fairness, AnAnswerThatFailsOnOneCpuIsReported) {
  const SolvedLab lab("lab16");
  write_file(lab.folder() / "solution/variants.toml", R"toml(
[[variant]]
name = "counts the CPUs"
part = "bubble"
edit = [{ find = "int round_of(Step step) {", replace = """
#include <sched.h>
int round_of(Step step) {
  cpu_set_t cpus;
  sched_getaffinity(0, sizeof cpus, &cpus);
  if (CPU_COUNT(&cpus) == 1) return 0;""" }]
)toml");
  const Typed bench = lab.type("\"$parlabs\" bench fairness \"$PWD\"");
  EXPECT_EQ(bench.status, 1);
  EXPECT_THAT(bench.printed, HasSubstr("CHANGED lab16 bubble, counts the CPUs"));
  EXPECT_THAT(bench.printed, ContainsRegex("\none CPU +3 +1 +0\n"));
}

TEST(Fairness, AThresholdErrsOnBothSides) {
  ThresholdErrors errors;
  errors.add(true, 3);
  errors.add(true, 1);
  errors.add(false, 2);
  EXPECT_THAT(errors.right_failed, ElementsAre(1, 1, 0, 0));
  EXPECT_THAT(errors.slow_passed, ElementsAre(0, 1, 1, 1));
}

}  // namespace
}  // namespace parlabs::testing
