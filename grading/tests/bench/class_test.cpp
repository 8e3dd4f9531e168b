// The benchmark of a class must hand in right answers. Its times are not tested.
#include <gmock/gmock.h>

#include "tests/commands.hpp"

namespace parlabs::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

TEST(ClassBench, ItsStudentEarnsFullMarksWhereFilesAreLinkedTogether) {
  const Typed bench = type(R"(cd "$course" && "$parlabs" bench lab32 --class 1)");
  EXPECT_THAT(bench.printed, ContainsRegex("\n +1 [ 0-9.]+(met|MISSED)\n"));
  EXPECT_THAT(bench.printed, Not(HasSubstr("WRONG")));
}

}  // namespace
}  // namespace parlabs::testing
