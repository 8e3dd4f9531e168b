// What graders are written in, beyond the comparisons of expect.hpp.
#include "checks/cases.hpp"

#include <gmock/gmock.h>

#include <cmath>

#include "checks/grader_module.hpp"
#include "checks/worst.hpp"
#include "process/files.hpp"

namespace parlabs {
namespace {

using ::testing::StartsWith;

std::string objection(const Expectation& expect, const Value& result) {
  Outcome outcome;
  outcome.results = {{result}};
  try {
    expect(outcome);
  } catch (const Wrong& wrong) {
    return wrong.message;
  }
  return "";
}

TEST(Cases, AnExpectedResultIsComparedExactly) {
  EXPECT_EQ(objection(expecting("the sum", 3), 3), "");
  EXPECT_EQ(objection(expecting("the sum", 3), 4), "the sum is 4, expected 3");
  EXPECT_THAT(objection(expecting("x", Ints{1, 2}), Ints{1, 5}),
              StartsWith("element 1 of x is 5, expected 2"));
  EXPECT_EQ(objection(expecting("x", Floats{1, 2}), Floats{1}), "x has 1 element, expected 2");
}

TEST(Cases, AFormulaIsHeldToItsTolerance) {
  const Case test = formula_case("area", "r = 1", {1.0}, {3.14, 0.01}, "Square it.");
  EXPECT_EQ(objection(test.expect, 3.1416), "");
  EXPECT_EQ(objection(test.expect, 3.2), "area is 3.2, expected 3.14\nSquare it.");
  EXPECT_THAT(objection(test.expect, std::nan("")), StartsWith("area is nan"));
}

TEST(Cases, ATeamRunsOnTheThreadsThatItsLabelNames) {
  const Case test = team_case("sum", "n = 5", 3, {5}, any_result);
  EXPECT_EQ(test.label, "n = 5, 3 threads");
  EXPECT_EQ(test.workers, 3);
}

TEST(Cases, TheWorstCostCounts) {
  Spec spec(1);
  for (const double cost : {-5, -2, -3}) measure_worst(spec, "excess", cost);
  EXPECT_EQ(spec.costs.at("excess")(), -2);
}

// A lab's headers share a namespace with the judge, whose names a lab's author does not know.
TEST(Graders, KeepTheirOwnDefinitionOfANameThatTheJudgeHasToo) {
  const ScratchFolder scratch;
  write_file(scratch.path() / "grader.cpp", R"(
    #include "checks/spec.hpp"
    namespace parlabs {
    std::string hash_of(std::string_view) { return "the lab's"; }
    }
    void parlabs_specify(parlabs::Parts& parts) {
      parts["only"] = [](parlabs::Spec& spec) { spec.check({parlabs::hash_of("")}); };
    })");
  Lab lab;
  lab.folder = scratch.path();
  Part part;
  part.name = "only";
  EXPECT_EQ(specify_part(lab, part, 1).checked_cases.at(0).label, "the lab's");
}

}  // namespace
}  // namespace parlabs
