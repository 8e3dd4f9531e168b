// `grade --from`, as typed. The layers themselves are tested in sandbox/.
#include <gmock/gmock.h>
#include <unistd.h>

#include "tests/commands.hpp"
#include "tests/container.hpp"

namespace parlabs::testing {
namespace {

using ::testing::HasSubstr;

// A cache of its own, since the user layer needs one that is closed to others.
TEST(From, WorksAsRootInAContainer) {
  const SolvedLab work("lab03");
  const Typed typed = as_in_a_container([&] {
    return work.type("PARLABS_COURSE=. PARLABS_CACHE=cache \"$parlabs\" grade . --from starter");
  });
  EXPECT_THAT(typed.printed,
              HasSubstr(geteuid() == 0 ? "score      100/100" : "only in a sandbox"));
}

TEST(From, TakesNoLinks) {
  const Typed typed = SolvedLab("lab03").type(
      "ln -sf \"$PWD\"/solution/{*.cpp,answers.toml} starter; "
      "PARLABS_CACHE=cache \"$parlabs\" grade . --from starter");
  EXPECT_THAT(typed.printed, HasSubstr("score      0/100"));
}

TEST(From, WithoutASandboxIsNotGraded) {
  const Typed typed =
      SolvedLab("lab03").type("PARLABS_SANDBOXES= \"$parlabs\" grade lab03 --from starter");
  EXPECT_EQ(typed.status, 2);
  EXPECT_THAT(typed.printed, HasSubstr("only in a sandbox"));
}

}  // namespace
}  // namespace parlabs::testing
