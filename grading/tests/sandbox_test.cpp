// `grade --from`, on each layer of the sandbox.
#include <gmock/gmock.h>
#include <linux/landlock.h>
#include <sys/syscall.h>
#include <unistd.h>

#include "process/strings.hpp"
#include "tests/commands.hpp"

namespace parlabs::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

class From : public ::testing::TestWithParam<const char*> {
 protected:
  // Containers and older kernels lack a layer, and parlabs must then refuse. Whether this machine
  // has it is asked of the machine, so that a fault of our own cannot pass as its absence.
  void SetUp() override {
    const bool available =
        GetParam() == std::string("landlock")
            ? syscall(SYS_landlock_create_ruleset, nullptr, 0, LANDLOCK_CREATE_RULESET_VERSION) >= 3
            : type("bwrap --unshare-all --ro-bind / / --proc /proc true").status == 0;
    if (available) return;
    ASSERT_THAT(grade().printed, HasSubstr("only in a sandbox"));
    GTEST_SKIP() << "this machine does not allow " << GetParam();
  }

  Typed grade(const std::string& labs = "lab03") const {
    return work_.type(std::string("PARLABS_SANDBOXES=") + GetParam() + " \"$parlabs\" grade " +
                      labs + " --from starter");
  }

  void add_to_cost(const std::string& code) const {
    work_.replace("starter/cost.cpp", "double pram_cost(int n, int p) {",
                  "#include <cstdlib>\ndouble pram_cost(int n, int p) {\n" + code + "\n");
  }

  SolvedLab work_{"lab03"};
  std::string solution_ = work_.type("echo -n \"$course\"/labs/lab03*/solution").printed;
};

TEST_P(From, RightAnswersOfEveryModelPass) {
  ASSERT_EQ(work_
                .type("cp \"$course\"/labs/lab05*/solution/*.cu starter; "
                      "cat \"$course\"/labs/lab05*/solution/answers.toml >>starter/answers.toml")
                .status,
            0);
  const Typed typed = grade("lab03 lab05");
  EXPECT_EQ(typed.status, 0) << typed.printed;
}

TEST_P(From, TheSolutionCanBeNeitherIncludedNorLinked) {
  write_file(work_.folder() / "starter" / "cost.cpp", "#include \"solution/cost.cpp\"\n");
  write_file(work_.folder() / "starter" / "bsp.cpp", "#include \"" + solution_ + "/bsp.cpp\"\n");
  work_.type("ln -sf " + shell_quoted(solution_) + "/{pram.cpp,answers.toml} starter");
  EXPECT_THAT(grade().printed, HasSubstr("score      0/100"));
}

TEST_P(From, RunningCodeReadsNoKeyAndWritesNothingOutside) {
  const fs::path outside = work_.folder() / "written";
  const std::string key = shell_quoted(solution_ + "/answers.toml");
  add_to_cost("static int once = std::system(R\"(cat " + key + "; echo tried; touch " +
              shell_quoted(outside) + "; ln -sf " + key + " stderr)\");");
  const Typed typed = grade();
  EXPECT_THAT(typed.printed, HasSubstr("| tried"));
  EXPECT_THAT(typed.printed, Not(HasSubstr("access = ")));
  EXPECT_FALSE(fs::exists(outside));
}

INSTANTIATE_TEST_SUITE_P(Layer, From, ::testing::Values("bubblewrap", "landlock"),
                         [](const auto& layer) { return layer.param; });

TEST(NoSandbox, MeansNotGraded) {
  const Typed typed =
      SolvedLab("lab03").type("PARLABS_SANDBOXES= \"$parlabs\" grade lab03 --from starter");
  EXPECT_EQ(typed.status, 2);
  EXPECT_THAT(typed.printed, HasSubstr("only in a sandbox"));
}

}  // namespace
}  // namespace parlabs::testing
