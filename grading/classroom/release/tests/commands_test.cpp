// release, update, pack and new, as instructors and students type them.
#include "tests/commands.hpp"

#include <gmock/gmock.h>

namespace parlabs::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

// An instructor's course of one lab, in teacher/. `at FOLDER ARGUMENTS` runs parlabs for a course.
class Classroom : public ::testing::Test {
 protected:
  Classroom() { run("mkdir -p teacher/labs && cp -r \"$course\"/labs/lab04* teacher/labs"); }

  Typed run(const std::string& commands) const {
    return type(R"(at() { PARLABS_COURSE=$PWD/$1 "$parlabs" "${@:2}"; }
                   lab=labs/lab04-openmp-version
                   set -e
                   )" +
                    commands,
                scratch_.path());
  }

  void expect_refused(const std::string& solving, const std::string& sign) const {
    const Typed typed = run("(cd teacher/$lab; " + solving + "); at teacher release 4 --out out");
    EXPECT_EQ(typed.status, 2);
    EXPECT_THAT(typed.printed, HasSubstr(sign));
    EXPECT_EQ(run("at teacher release 4 --out out --for gradescope").status, 2);
    EXPECT_FALSE(fs::exists(scratch_ / "out"));
    run("cp \"$course\"/$lab/starter/* teacher/$lab/starter");
  }

  ScratchFolder scratch_;
};

TEST_F(Classroom, AStarterThatWasSolvedInPlaceIsRefused) {
  expect_refused("cp solution/hello.cpp starter", "holds the solution's code");
  expect_refused("sed 's,^,// ,' solution/hello.cpp >>starter/hello.cpp",
                 "holds the solution's code");
  expect_refused("cp solution/answers.toml starter", "it answers");
  expect_refused("sed -i /TODO/d starter/version.cpp", "has no TODO");
  expect_refused("sed 's,;$,; // TODO,' solution/version.cpp >starter/version.cpp",
                 "earns the points");
}

TEST_F(Classroom, AStarterIsGradedAgainOnlyAfterAChange) {
  // A grader that cannot be compiled shows whether it is run.
  const std::string without_a_compiler = "PARLABS_CXX=/bin/false at teacher release 4 --out again";
  EXPECT_EQ(run(without_a_compiler).status, 2);
  ASSERT_EQ(run("at teacher release 4 --out first").status, 0);
  EXPECT_EQ(run(without_a_compiler).status, 0);
  expect_refused("sed 's,;$,; // TODO,' solution/version.cpp >starter/version.cpp",
                 "earns the points");
}

TEST_F(Classroom, VerifySparesAReleaseItsGradingOnlyForAnUnsolvedStarter) {
  ASSERT_EQ(run("at teacher verify 4").status, 0);
  EXPECT_EQ(run("PARLABS_CXX=/bin/false at teacher release 4 --out first").status, 0);
  expect_refused(R"(sed 's,;$,; // TODO,' solution/version.cpp >starter/version.cpp
                    ! "$parlabs" verify .)",
                 "earns the points");
}

TEST_F(Classroom, ListShowsAnEditedLabAtOnce) {
  EXPECT_THAT(run("at teacher list").printed, HasSubstr("lab04  Which OpenMP"));
  EXPECT_THAT(run("sed -i /^title/s/Which/Whose/ teacher/$lab/lab.toml; at teacher list").printed,
              HasSubstr("lab04  Whose OpenMP"));
}

TEST_F(Classroom, StrayFilesStayBehind) {
  const Typed typed = run(R"(
    for stray in starter/hello.cpp.bak starter/mine.cpp mine.cpp notes.txt .hidden.hpp; do
      cp teacher/$lab/solution/hello.cpp teacher/$lab/$stray
    done
    at teacher release 4 --out out >/dev/null
    cd out/$lab; find . -type f | sort | xargs)");
  EXPECT_EQ(typed.printed,
            "./CMakeLists.txt ./CTestCustom.cmake ./CTestTestfile.cmake ./README.md ./driver.cpp "
            "./grader.cpp ./hello.hpp ./lab.toml ./printed_lines.hpp ./starter/answers.toml "
            "./starter/hello.cpp ./starter/version.cpp ./version.hpp\n");
}

TEST_F(Classroom, ALabThatNeedsAFileWhichStaysBehindIsRefused) {
  const Typed typed = run(R"(echo '#include "solution/hello.cpp"' >>teacher/$lab/grader.cpp
                             at teacher release 4 --out out)");
  EXPECT_EQ(typed.status, 2);
  EXPECT_THAT(typed.printed, HasSubstr("grader.cpp includes solution/hello.cpp"));
}

TEST_F(Classroom, FromReleaseThroughUpdateToHandIn) {
  const Typed typed = run(R"(
    at teacher release 4 --out student
    cp teacher/$lab/solution/{hello.cpp,answers.toml} student/$lab/starter
    echo '// mended' | tee -a teacher/$lab/starter/{hello,version}.cpp >/dev/null
    printf 'format = 1\n[lab04]\npoints.hello.output = 1000' >teacher/course.toml
    at teacher release 4 --out later
    at student update later
    cmp teacher/$lab/solution/hello.cpp student/$lab/starter/hello.cpp
    grep -c mended student/$lab/starter/version.cpp student/.parlabs/starters/*/hello.cpp
    at student list 4
    at student pack 4
    unzip -q lab04.zip -d handed_in
    diff -r handed_in student/$lab/starter
    at teacher grade 4 --from handed_in || true)");
  EXPECT_EQ(typed.status, 0) << typed.printed;
  EXPECT_THAT(typed.printed, HasSubstr("hello.cpp is your work, and stays"));
  EXPECT_THAT(typed.printed, HasSubstr("version.cpp:1\n"));
  EXPECT_THAT(typed.printed, HasSubstr("hello.cpp:1\n"));
  EXPECT_THAT(typed.printed, HasSubstr("output 1000"));
  EXPECT_THAT(typed.printed, HasSubstr("questions  skipped"));
  EXPECT_THAT(typed.printed, HasSubstr("Hand in lab04.zip"));
  EXPECT_THAT(typed.printed, HasSubstr("questions  passed"));
}

TEST_F(Classroom, AReleaseOverWorkKeepsItAndSaysNotToPublishIt) {
  EXPECT_THAT(run("at teacher release 4 --out out").printed, Not(HasSubstr("DO NOT PUBLISH")));
  const Typed typed = run(R"(echo mine >out/$lab/starter/hello.cpp
                             at teacher release 4 --out out; cat out/$lab/starter/hello.cpp)");
  EXPECT_THAT(typed.printed, HasSubstr("DO NOT PUBLISH"));
  EXPECT_THAT(typed.printed,
              HasSubstr("starter/hello.cpp\nFor a clean copy, release into a new folder.\nmine\n"));
}

TEST_F(Classroom, PackRefusesAMissingFileAndSaysWhereItsStarterIs) {
  const Typed typed = run(R"(at teacher release 4 --out student
                             rm student/$lab/starter/hello.cpp; at student pack 4)");
  EXPECT_EQ(typed.status, 1);
  EXPECT_THAT(typed.printed, HasSubstr(".parlabs/starters/lab04-openmp-version/hello.cpp"));
  EXPECT_FALSE(fs::exists(scratch_ / "lab04.zip"));
}

TEST_F(Classroom, NoKeyIsWrittenIntoAFolderForStudents) {
  ASSERT_EQ(run("at teacher release 4 --out public").status, 0);
  EXPECT_EQ(run("at teacher release 4 --for gradescope --out public").status, 2);
  EXPECT_EQ(run("at teacher release 4 --for gradescope --out public/inside").status, 2);
  ASSERT_EQ(run("at teacher release 4 --for prairielearn --out private").status, 0);
  EXPECT_EQ(run("at teacher release 4 --for classroom50 --out private").status, 2);
  EXPECT_EQ(run("at teacher release 4 --out private").status, 2);
  ASSERT_EQ(run("at teacher release 4 --for gradescope --out both/bundle").status, 0);
  EXPECT_EQ(run("at teacher release 4 --out both").status, 2);
  EXPECT_EQ(run("at teacher release 4 --out teacher").status, 2);
}

TEST_F(Classroom, ANewLabPassesVerifyAndCanBeReleased) {
  const Typed typed = run(R"(at teacher new scan; at teacher verify lab40
                             at teacher release 40 --out out; ls out/labs/*)");
  EXPECT_EQ(typed.status, 0) << typed.printed;
  EXPECT_THAT(typed.printed, HasSubstr("lab40 verified"));
  EXPECT_THAT(typed.printed, Not(HasSubstr("\nsolution\n")));
}

TEST_F(Classroom, NewTakesNoNumberTwiceAndNoOddName) {
  EXPECT_THAT(run("at teacher new a; at teacher new b").printed, HasSubstr("lab41-b"));
  for (const char* name : {"lab04-again", "lab40-a", "'two words'", "'$(x)'", "''"}) {
    EXPECT_EQ(run(std::string("at teacher new ") + name).status, 2) << name;
  }
}

}  // namespace
}  // namespace parlabs::testing
