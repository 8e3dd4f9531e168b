// The commands that help a student on: list, hint, reset, watch, debug and doctor.
#include <gmock/gmock.h>

#include "course/lab.hpp"
#include "process/spelling.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "tests/commands.hpp"
#include "toolchain/tools.hpp"

namespace parlabs::testing {
namespace {

using ::testing::ContainsRegex;
using ::testing::HasSubstr;
using ::testing::Not;

std::string parlabs(const SolvedLab& lab, const std::string& words) {
  return lab.type("\"$parlabs\" " + words).printed;
}

void unsolve(const SolvedLab& lab, const std::string& id, const std::string& file) {
  write_file(lab.folder() / "starter" / file,
             read_file(find_lab(course_folder(), id) / "starter" / file));
}

// A release of one lab, in which an installed parlabs would be run.
class ReleasedLab : public ::testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(type("\"$parlabs\" release lab04 --out course", scratch_.path()).status, 0);
  }
  Typed in_course(const std::string& command) const {
    return type("export PARLABS_COURSE=$PWD; " + command, scratch_ / "course");
  }
  fs::path starter(const std::string& name) const {
    return find_lab(scratch_ / "course", "lab04") / "starter" / name;
  }

  ScratchFolder scratch_;
};

TEST_F(ReleasedLab, ListShowsTheLastScoreAndLaterEdits) {
  EXPECT_THAT(in_course("\"$parlabs\" list").printed, Not(HasSubstr("0/")));
  EXPECT_THAT(in_course("\"$parlabs\" grade 4 >/dev/null; \"$parlabs\" list").printed,
              ContainsRegex(" 0/[0-9]+\n"));
  write_file(starter("hello.cpp"), "// mine\n");
  EXPECT_THAT(in_course("\"$parlabs\" list").printed, HasSubstr("edited since"));
}

TEST_F(ReleasedLab, ResetKeepsEachVersionOfTheWork) {
  const std::string untouched = read_file(starter("hello.cpp"));
  for (const int number : {1, 2}) {
    const std::string work = text("// try ", number, "\r\n\xFF");
    write_file(starter("hello.cpp"), work);
    const Typed typed = in_course("\"$parlabs\" reset 4");
    const fs::path kept = scratch_ / text("course/.parlabs/kept/lab04-", number);
    EXPECT_THAT(typed.printed, HasSubstr(kept.string()));
    EXPECT_EQ(read_file(kept / "hello.cpp"), work);
    EXPECT_EQ(read_file(starter("hello.cpp")), untouched);
  }
  EXPECT_THAT(in_course("\"$parlabs\" reset 4").printed, HasSubstr("Nothing to reset"));

  fs::remove(starter("hello.cpp"));
  write_file(starter("answers.toml"), "month = 3\n");
  EXPECT_EQ(in_course("\"$parlabs\" reset 4 hello.cpp").status, 0);
  EXPECT_EQ(read_file(starter("hello.cpp")), untouched);
  EXPECT_EQ(read_file(starter("answers.toml")), "month = 3\n");
}

TEST(Reset, TakesTheLastCommitInACloneAndRefusesWithoutOne) {
  const SolvedLab lab("lab04");
  const fs::path file = lab.folder() / "starter/hello.cpp";
  const std::string committed = read_file(file);
  const std::string reset = "PARLABS_COURSE=$PWD \"$parlabs\" reset .";
  EXPECT_THAT(lab.type(reset).printed, HasSubstr("nothing was reset"));
  EXPECT_EQ(read_file(file), committed);

  lab.type("git init -q && git add . && git -c user.name=a -c user.email=a@b commit -qm start");
  write_file(file, "// mine\n");
  EXPECT_THAT(lab.type(reset).printed, HasSubstr("as in git's last commit again"));
  EXPECT_EQ(read_file(file), committed);
  EXPECT_EQ(read_file(lab.folder() / ".parlabs/kept/lab04-1/hello.cpp"), "// mine\n");
}

TEST(Hint, GoesOnOneStepAtATimeForThePartThatFails) {
  const SolvedLab lab("lab03");
  unsolve(lab, "lab03", "cost.cpp");
  parlabs(lab, "grade .");
  const std::string first = parlabs(lab, "hint .");
  EXPECT_THAT(first, HasSubstr("cost.cpp, which fails `output`\nHint 1 of 3"));
  EXPECT_THAT(first, Not(HasSubstr("Hint 2")));
  parlabs(lab, "grade .");
  EXPECT_THAT(parlabs(lab, "hint ."), HasSubstr("Hint 2 of 3"));
  EXPECT_THAT(parlabs(lab, "hint . pram"), Not(HasSubstr("Hint 2")));
  EXPECT_THAT(parlabs(lab, "hint . prom"), HasSubstr("Its parts are: pram"));

  write_file(lab.folder() / "starter/cost.cpp", "doubel x;\n");
  EXPECT_THAT(parlabs(lab, "hint ."), HasSubstr("You have edited since"));
  parlabs(lab, "grade .");
  EXPECT_THAT(parlabs(lab, "hint ."), HasSubstr("Mend what `build` found first"));
}

TEST(Hint, PointsIntoTheHandoutOnceOnlyQuestionsFail) {
  const SolvedLab lab("lab04");
  parlabs(lab, "grade .");
  EXPECT_THAT(parlabs(lab, "hint ."), HasSubstr("Nothing of lab04 failed"));
  lab.replace("starter/answers.toml", "month = 3", "month = 4");
  parlabs(lab, "grade .");
  EXPECT_EQ(parlabs(lab, "hint ."),
            "Question month: see \"The version is a date\" in the handout.\n");
}

TEST(Watch, GradesEachSaveAndOutlivesAnEndlessLoop) {
  const SolvedLab lab("lab03");
  const Typed typed = lab.type(R"sh(
    after() {
      for _ in $(seq 3000); do [ "$(grep -c 'Ctrl-C stops' log)" -lt "$1" ] || return; sleep 0.1; done
    }
    : >log; "$parlabs" watch . >log & watcher=$!
    after 1
    { echo 'static int forever = [] { for (volatile int i = 0;;) i = 1; return 0; }();'
      cat solution/cost.cpp; } >draft && mv draft starter/cost.cpp
    after 2
    cp solution/cost.cpp starter/cost.cpp
    after 3
    kill $watcher; wait $watcher; cat log | grep 'lab03 score\|Grading')sh");
  EXPECT_THAT(typed.printed, ContainsRegex("100/100[^\n]*\nGrading[^\n]*\n[^\n]* "
                                           "80/100[^\n]*\nGrading[^\n]*\n[^\n]*100/100[^\n]*\n$"));
}

TEST(Debug, ThePrintedCommandStopsInTheFailingCase) {
  const SolvedLab lab("lab03");
  unsolve(lab, "lab03", "cost.cpp");
  EXPECT_THAT(parlabs(lab, "grade . --seed 5"),
              HasSubstr("Debug: ./parlabs debug lab03 cost --seed 5\n"));
  const std::string session =
      parlabs(lab, "debug . cost --seed 5 -- -batch -ex 'info args' -ex run");
  EXPECT_THAT(session, ContainsRegex("pram_cost \\(n=[0-9]+[^\n]* at cost.cpp:"));
  EXPECT_THAT(session, HasSubstr("exited normally"));
}

TEST(Debug, HoldsTheChosenRankAndStopsAtAMemoryError) {
  const SolvedLab lab("lab03");
  write_file(lab.folder() / "starter/bsp.cpp", read_file(lab.folder() / "solution/bsp.cpp"));
  lab.replace("starter/bsp.cpp", "MPI_Comm_rank(comm, &rank);",
              "MPI_Comm_rank(comm, &rank); int* few = new int[1]; few[rank] = 0;");
  const std::string session = parlabs(
      lab,
      "debug . bsp --rank 1 -- -batch -ex continue -ex 'frame function bsp_dot' -ex 'print rank'");
  EXPECT_THAT(session, HasSubstr("ReportGenericError"));
  EXPECT_THAT(session, HasSubstr("$1 = 1"));
  EXPECT_THAT(parlabs(lab, "debug . bsp --rank 9"), HasSubstr("only 2 ranks"));
}

TEST(Doctor, NamesWhatIsMissingAndTheLabsThatItCosts) {
  const Typed well = type("\"$parlabs\" doctor");
  EXPECT_EQ(well.status, 0) << well.printed;
  const Typed ill = type("PARLABS_MPIRUN= \"$parlabs\" doctor");
  EXPECT_EQ(ill.status, 2);
  EXPECT_THAT(ill.printed, ContainsRegex("mpi +ERROR[^\n]*(\n +[^\n]*)?openmpi-bin"));
  EXPECT_THAT(ill.printed, ContainsRegex("openmp +passed"));
  EXPECT_THAT(ill.printed, HasSubstr("cannot grade all of: lab01, lab02, lab03, lab06"));
}

TEST(Feedback, ACheckThatFoundNothingItselfIsShownAsWaiting) {
  const SolvedLab lab("lab03");
  unsolve(lab, "lab03", "cost.cpp");
  EXPECT_THAT(parlabs(lab, "grade ."), HasSubstr("lab03 safety     waiting  15/15\n"));
}

TEST(Colour, IsOnlyForATerminal) {
  const SolvedLab lab("lab04");
  const auto on_terminal = [&](const std::string& settings) {
    return lab.type(settings + R"( script -qc '"$parlabs" grade .' /dev/null)").printed;
  };
  EXPECT_THAT(on_terminal("TERM=xterm"), HasSubstr("\033[32mpassed\033[0m"));
  EXPECT_THAT(on_terminal("TERM=xterm NO_COLOR=1"), Not(HasSubstr("\033")));
  EXPECT_THAT(lab.type("TERM=xterm \"$parlabs\" grade .").printed, Not(HasSubstr("\033")));
}

TEST(Suggestions, NameWhatWasLikelyMeant) {
  for (const char* typed :
       {"lba23", "lab-23", "lab023", "transpose", "Trnaspose", "lab23-transp"}) {
    EXPECT_THAT(type(text("\"$parlabs\" list ", typed)).printed,
                HasSubstr("Did you mean lab23-transpose?"))
        << typed;
  }
  EXPECT_THAT(type("\"$parlabs\" list lab99").printed, HasSubstr("The labs are: lab01"));
  EXPECT_THAT(type("\"$parlabs\" grde 3").printed, HasSubstr("Did you mean grade?"));
  EXPECT_TRUE(is_nearly("wacth", "watch"));
  EXPECT_FALSE(is_nearly("batch", "bench"));
}

TEST(Editors, HaveACommandForEveryStarter) {
  const std::string commands = read_file(build_folder() / "compile_commands.json");
  for (const fs::path& folder : lab_folders(course_folder())) {
    for (const Part& part : load_lab(folder).parts) {
      const fs::path file = folder / "starter" / part.source;
      EXPECT_TRUE(contains(commands, "\"file\": \"" + file.string() + '"')) << file;
    }
  }
}

}  // namespace
}  // namespace parlabs::testing
