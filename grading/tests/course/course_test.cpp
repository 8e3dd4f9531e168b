// course.toml: what it changes, and what it refuses.
#include "course/course.hpp"

#include <gmock/gmock.h>

#include "process/fault.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "tests/commands.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class CourseFile : public ::testing::Test {
 protected:
  Course read(const std::string& lines) const {
    write_file(file_, "format = 1\n" + lines);
    return Course(course_folder(), file_);
  }

  Lab lab03(const std::string& lines) const {
    const Course course = read(lines);
    return course.lab(course.find("lab03"));
  }

  std::string objection(const std::string& lines) const {
    try {
      read(lines);
    } catch (const Fault& fault) {
      return fault.what();
    }
    return "none";
  }

  ScratchFolder scratch_;
  fs::path file_ = scratch_ / course_file;
};

const std::string every_change = R"(
[lab03]
clock = "wall"
drop = ["cost"]
drop_questions = ["models"]
hide = ["time"]
points.pram = { output = 30 }
question_points.access = 1
budgets.bsp.rounds = 7.5
)";

void expect_every_change(const Lab& lab) {
  EXPECT_EQ(lab.clock, Clock::wall);
  ASSERT_EQ(lab.parts.size(), 2U);
  EXPECT_EQ(lab.questions.size(), 4U);
  EXPECT_THAT(lab.hidden, ElementsAre(Check::time));
  EXPECT_EQ(lab.parts[0].worth(Check::safety), 10);  // as in lab.toml
  EXPECT_EQ(lab.points(), 100 - 20 - 4 + 20 - 3);
  EXPECT_EQ(lab.parts[1].budgets[0].bound, 7.5);
}

TEST_F(CourseFile, ChangesOnlyTheLabThatItNames) {
  expect_every_change(lab03(every_change));
  const Course course = read(every_change);
  EXPECT_EQ(course.lab(course.find("2")).points(), 100);
  EXPECT_EQ(course.lab(course.find("2")).clock, Clock::simulated);
}

TEST_F(CourseFile, ItsChangesTravelInALabsFolder) {
  const Course course = read(every_change);
  const SolvedLab copy("lab03");
  write_file(copy.folder() / assigned_file, course.assigned_text(course.find("lab03")));
  expect_every_change(Course().lab(copy.folder()));
}

TEST_F(CourseFile, ALabsClockOutranksTheCourses) {
  EXPECT_EQ(lab03("clock = 'wall'").clock, Clock::wall);
  EXPECT_EQ(lab03("clock = 'wall'\n[3]\nclock = 'virtual'").clock, Clock::simulated);
}

TEST_F(CourseFile, IsReadAsWindowsSavesIt) {
  std::string saved =
      "\xEF\xBB\xBF"
      "format = 1";
  for (const std::string& line : split(every_change, '\n')) saved += line + "\r\n";
  write_file(file_, saved);
  const Course course(course_folder(), file_);
  expect_every_change(course.lab(course.find("lab03")));
}

TEST_F(CourseFile, AMistakeIsNamedWithItsLine) {
  const std::pair<const char*, const char*> mistakes[] = {
      {"[lab99]", "course.toml:2: there is no lab"},
      {"[lab03]\n[lab3]", "lab03 has two tables"},
      {"secret = 'x'", "course.toml:2: unknown key `secret`"},
      {"secret_seed = 1234", "at least 12 characters"},
      {"clock = 'fast'", "course.toml:2: `clock`"},
      {"private_labs = ['nowhere']", "no lab.toml in"},
      {"[lab03]\nsecret_seed = 'below the table'", "course.toml:3: unknown key"},
      {"[lab03]\ndrop = ['costs']", "no part \"costs\"; there are pram, bsp, cost"},
      {"[lab03]\ndrop = 'cost'", "must be a list"},
      {"[lab03]\ndrop = ['pram', 'bsp', 'cost']", "one part must stay"},
      {"[lab03]\nhide = ['build']", "cannot be hidden"},
      {"[lab03]\npoints.pram = 5", "must be a table"},
      {"[lab03]\npoints.pram.output = -1", "whole number"},
      {"[lab03]\npoints.cost.time = 5", "need a [[part.budget]]"},
      {"[lab03]\nbudgets.pram.speed = 5", "course.toml:3: there is no budget \"speed\""},
      {"[lab03]\nquestion_points.acces = 5", "no question"}};
  for (const auto& [lines, message] : mistakes) EXPECT_THAT(objection(lines), HasSubstr(message));
}

TEST_F(CourseFile, EachLabAndSecretHasASeedOfItsOwn) {
  const Course course = read("secret_seed = 'first placeholder'");
  const Seed seed = course.secret_seed("lab03").value();
  EXPECT_TRUE(seed.secret);
  EXPECT_EQ(seed.value, read("secret_seed = 'first placeholder'").secret_seed("lab03")->value);
  EXPECT_NE(seed.value, course.secret_seed("lab04")->value);
  EXPECT_NE(seed.value, read("secret_seed = 'other placeholder'").secret_seed("lab03")->value);
  EXPECT_FALSE(read("").secret_seed("lab03"));
}

TEST_F(CourseFile, APrivateLabJoinsTheOthersOrTakesTheStockOnesPlace) {
  ASSERT_EQ(type("\"$parlabs\" new own/scan", scratch_.path()).status, 0);
  const Course course = read("private_labs = ['own/lab40-scan']");
  EXPECT_EQ(course.lab_folders().back().filename(), "lab40-scan");
  EXPECT_EQ(course.lab(course.find("40")).points(), 100);
  fs::rename(scratch_ / "own/lab40-scan", scratch_ / "own/lab20-scan");
  EXPECT_EQ(read("private_labs = ['own/lab20-scan']").find("20").filename(), "lab20-scan");
  fs::copy(scratch_ / "own/lab20-scan", scratch_ / "own/lab20-sort");
  EXPECT_THAT(objection("private_labs = ['own/lab20-scan', 'own/lab20-sort']"),
              HasSubstr("two labs are called"));
}

TEST_F(CourseFile, DecidesTheScore) {
  read("[lab03]\ndrop = ['bsp']\ndrop_questions = ['models']\nbudgets.pram.speedup = 9");
  const Typed typed = type("\"$parlabs\" grade 3 --solution --course course.toml", scratch_.path());
  EXPECT_THAT(typed.printed, HasSubstr("score      56/66"));
  EXPECT_THAT(typed.printed, HasSubstr("the budget is at least 9"));
  EXPECT_THAT(typed.printed, Not(HasSubstr("names no question")));
}

class Official : public CourseFile {
 protected:
  Official() {
    work_.replace("starter/cost.cpp", "double pram_cost(int n, int p) {",
                  "#include <cstdio>\ndouble pram_cost(int n, int p) {\n"
                  "if (n > 4) return std::printf(\"saw %d\\n\", n);");
  }

  std::string grade(const std::string& lines, const std::string& options = "") const {
    read("secret_seed = 'a placeholder secret'\n[lab03]\ndrop = ['pram', 'bsp']\n" + lines);
    return work_
        .type("\"$parlabs\" grade 3 --from starter --course " + shell_quoted(file_) + options)
        .printed;
  }

  SolvedLab work_{"lab03"};
};

TEST_F(Official, TheSecretSeedRepeatsAndIsNeverShown) {
  const auto report = [&](const std::string& options) {
    return nlohmann::json::parse(grade("", " --format json" + options))["labs"][0];
  };
  const auto first = report("");
  EXPECT_TRUE(first["seed"].is_null());
  EXPECT_EQ(first["checks"][1]["findings"], report("")["checks"][1]["findings"]);
  EXPECT_THAT(first["checks"][1].dump(), HasSubstr("saw "));
  EXPECT_EQ(report(" --seed 7")["seed"], 7);
  EXPECT_THAT(grade(""), Not(HasSubstr("--seed")));
}

TEST_F(Official, AHiddenCheckShowsNoInputSeedOrPrinting) {
  for (const char* format :
       {"text", "json", "html", "junit", "gradescope", "prairielearn", "autolab"}) {
    const std::string shown = grade("hide = ['output']", text(" --seed 4817 --format ", format));
    EXPECT_THAT(shown, HasSubstr("wrong-output")) << format;
    for (const char* secret : {"saw ", "n = ", "4817", "counted run"}) {
      EXPECT_THAT(shown, Not(HasSubstr(secret))) << format;
    }
  }
  EXPECT_THAT(grade("hide = ['output']", " --reveal"), HasSubstr("counted run"));
}

}  // namespace
}  // namespace parlabs::testing
