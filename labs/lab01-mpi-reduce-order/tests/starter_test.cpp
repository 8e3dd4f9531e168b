// The lab's lesson, as a student first meets it: real Open MPI gives b = 4, d = 5, and a hint.
#include <gmock/gmock.h>

#include <algorithm>

#include "checks/grade.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

using ::testing::HasSubstr;
using ::testing::SizeIs;

TEST(Lab01, TheStarterGivesFourAndFiveOnThreeRanks) {
  const Report report = grade_lab({}, find_lab(course_folder(), "lab01"), {}, {1});
  const std::vector<Item>& parts = report.checks.at(static_cast<int>(Check::output)).items;
  const auto repair = std::ranges::find(parts, "repair", &Item::part);
  ASSERT_NE(repair, parts.end());
  ASSERT_THAT(repair->findings, SizeIs(2));

  const Finding& wrong = repair->findings[0];
  EXPECT_EQ(wrong.kind, Kind::wrong_output);
  EXPECT_THAT(wrong.message, HasSubstr("b = 4, d = 5"));
  EXPECT_EQ(wrong.input, "3 ranks, a = {1, 1, 1}, c = {2, 2, 2}");

  const Finding& hint = repair->findings[1];
  EXPECT_EQ(hint.severity, Severity::hint);
  EXPECT_THAT(hint.message, HasSubstr("ranks 0 and 1 call the same collectives in swapped order"));
  ASSERT_THAT(hint.locations, SizeIs(4));
  EXPECT_THAT(hint.locations[0].code, HasSubstr("MPI_Reduce(&a, &b"));
  EXPECT_THAT(hint.locations[1].code, HasSubstr("MPI_Reduce(&c, &d"));
}

}  // namespace
}  // namespace parlabs
