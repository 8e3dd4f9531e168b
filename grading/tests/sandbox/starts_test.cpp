// A program that the machine does not let start is never held against the student.
#include "checks/build.hpp"
#include "checks/run.hpp"
#include "course/course.hpp"
#include "process/fault.hpp"
#include "tests/harness.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::testing {
namespace {

// Runs a right answer on a machine whose first launches fail with these words.
Run run_after_failures(int failures, const std::string& words) {
  const Lab lab = load_lab(Course(course_folder()).find("lab03"));
  const Part& part = lab.parts.back();
  const Source source = read_source(lab.folder / "solution", part.source);
  const Submission submission{lab.folder, part, source};
  const Model model = model_named(part.model);
  Stage stage = model.checked;
  stage.command = [&](const Launch& launch) {
    if (failures-- <= 0) return Command{{launch.program}};
    return Command{{"sh", "-c", "echo \"$0\"; exit 66", words}};
  };
  const Case one{
      .label = "n = 4",
      .function = "pram_cost",
      .arguments = {4, 1},
      .expect = [](const Outcome& got) { expect_equal("the cost", got.result<double>(), 8.0); }};
  const Build built = build_program(submission, model, stage.recipe);
  return run_cases({one}, model, stage, built.program.value(), submission);
}

TEST(Start, OneFailureIsForgiven) {
  EXPECT_TRUE(run_after_failures(1, "no port is free").output_holds());
}

TEST(Start, AMachineThatStartsNothingIsAFault) {
  EXPECT_THROW(run_after_failures(9, "no port is free"), Fault);
}

TEST(Start, ThreadSanitizerDrawsUntilTheAddressesFit) {
  EXPECT_TRUE(
      run_after_failures(9, "FATAL: ThreadSanitizer: unexpected memory mapping").output_holds());
}

}  // namespace
}  // namespace parlabs::testing
