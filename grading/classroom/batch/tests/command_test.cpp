// `parlabs batch` as an instructor types it, with real grading.
#include "classroom/batch/tests/classroom.hpp"
#include "tests/commands.hpp"

namespace parlabs::batch::testing {
namespace {

using parlabs::testing::Typed;
using ::testing::HasSubstr;
using ::testing::Not;

// Each student's code is the same, so that it is compiled once, and their answers set them apart.
class BatchCommand : public Classroom {
 protected:
  BatchCommand() {
    fs::copy(lab04().folder, scratch / "lab04-openmp-version", fs::copy_options::recursive);
  }

  static Files solved(const std::string& folder, const std::string& answers) {
    const auto solution = [](const char* name) {
      return read_file(lab04().folder / "solution" / name);
    };
    std::string windows = "\xEF\xBB\xBF// \xD5\xC5\xC8\xFD\r\n";  // with a comment in GBK
    for (const char c : solution("hello.cpp")) windows += c == '\n' ? "\r\n" : std::string(1, c);
    return {{folder + "hello.cpp", windows},
            {folder + "version.cpp", solution("version.cpp")},
            {folder + "answers.toml", answers}};
  }

  Typed type(const std::string& command) const {
    return parlabs::testing::type(command, scratch.path());
  }

  // With the copy of the lab, which a test may change.
  Typed batch(const std::string& options = "") const {
    return type("$parlabs batch ./lab04-openmp-version class --out out " + options);
  }
};

TEST_F(BatchCommand, RemembersItsCourseFile) {
  write_files(scratch / "class", solved("ann/", "month = 3"));
  write_file(scratch / "fall.toml", "[lab04]\nquestion_points.month = 14");
  ASSERT_EQ(batch("--course fall.toml").status, 0);
  EXPECT_THAT(batch().printed, HasSubstr("0 to grade"));
  fs::remove(scratch / "fall.toml");
  EXPECT_THAT(batch().printed, HasSubstr("which is gone"));
  EXPECT_EQ(scores(), (Scores{{"ann", "94"}}));
}

TEST_F(BatchCommand, GradesAgainOnlyWhatChanged) {
  write_files(scratch / "class", solved("ann/", "month = 3") + solved("bo/", "month = 4"));
  Typed typed = batch();
  ASSERT_EQ(typed.status, 0) << typed.printed;
  EXPECT_EQ(scores(), (Scores{{"ann", "84"}, {"bo", "80"}}));
  EXPECT_THAT(typed.printed, HasSubstr("[2/2]"));
  const std::string seed = "--seed " + std::to_string(load_ledger(folder, "lab04").seed.value());
  EXPECT_THAT(read_file(folder.report("bo")), HasSubstr("./parlabs grade lab04 " + seed));

  EXPECT_THAT(batch().printed, HasSubstr("0 to grade, 2 graded before"));

  write_files(scratch / "class", {{"bo/answers (1).toml", "month = 3"}, {"cy.zip", "damaged"}});
  typed = batch();
  EXPECT_EQ(typed.status, 2);
  EXPECT_THAT(typed.printed, HasSubstr("1 to grade, 1 graded before"));
  EXPECT_THAT(typed.printed, HasSubstr("bo: 80 -> 84"));

  edit_grades("cy,,", "cy,0,");
  const fs::path key = scratch / "lab04-openmp-version/solution/answers.toml";
  write_file(key, "month = 4\nmeaning = b\nwithout = b\noutside = 1\norders = 24\n");
  typed = batch();
  EXPECT_EQ(typed.status, 0);
  EXPECT_THAT(typed.printed, HasSubstr("ann: 84 -> 80\n  bo: 84 -> 80"));

  fs::remove(key);
  EXPECT_THAT(batch().printed, HasSubstr("has no key"));
  EXPECT_EQ(row("ann").at("max_score"), "80");
  EXPECT_EQ(row("ann").at("questions"), "");
}

TEST_F(BatchCommand, FollowsTheCourseFileTheSeedAndTheTools) {
  const Lab& lab = lab04();
  const auto fingerprint = [&](const std::string& changes, std::uint64_t seed = 1) {
    write_file(scratch / "course.toml", "format = 1\n" + changes);
    const Course course(lab.folder.parent_path().parent_path(), scratch / "course.toml");
    return make_task(course, course.lab(lab.folder), "class", {seed}).fingerprint;
  };
  const std::string plain = fingerprint("");
  EXPECT_EQ(fingerprint("[lab03]\nhide = [\"output\"]\n"), plain);
  EXPECT_NE(fingerprint("[lab04]\nhide = [\"output\"]\n"), plain);
  EXPECT_NE(fingerprint("", 2), plain);
  setenv("PARLABS_CXX", "/bin/sh", 1);
  EXPECT_NE(fingerprint(""), plain);
  unsetenv("PARLABS_CXX");
}

TEST_F(BatchCommand, KeepsTheSecretSeedAndHiddenChecksOutOfReports) {
  write_file(scratch / "course.toml",
             "format = 1\nsecret_seed = \"only a placeholder\"\n[lab04]\nhide = [\"output\"]\n");
  write_files(scratch / "class", solved("ann/", "month = 3"));
  write_file(scratch / "class/ann/hello.cpp",
             "#include <cstdio>\nvoid say_hello(int) { std::puts(\"tell\" \"tale\"); }\n");
  const Typed typed = type("$parlabs batch lab04 class --out out --course course.toml");
  ASSERT_EQ(typed.status, 0) << typed.printed;
  EXPECT_THAT(read_file(folder.result("ann")), HasSubstr("telltale"));
  EXPECT_THAT(read_file(folder.report("ann")), Not(HasSubstr("telltale")));
  const Course course(lab04().folder.parent_path().parent_path(), scratch / "course.toml");
  const std::string seed = std::to_string(course.secret_seed("lab04").value().value);
  EXPECT_EQ(type("grep -rl -e " + seed + " -e 'only a placeholder' out").printed, "");
}

TEST_F(BatchCommand, HidesTheDownloadAndTheResultsFromTheStudentsCode) {
  write_files(scratch / "class", solved("ann/", "") + solved("bo/", ""));
  const auto include = [](const fs::path& file) {
    return "#if __has_include(\"" + file.string() + "\")\n#include \"" + file.string() +
           "\"\n#endif\n";
  };
  write_file(scratch / "class/bo/version.cpp", include(scratch / "class/ann/version.cpp") +
                                                   include(folder.sources("ann") / "version.cpp"));
  const Typed typed = type("$parlabs batch lab04 class --out out");
  EXPECT_EQ(scores(), (Scores{{"ann", "80"}, {"bo", "45"}})) << typed.printed;
}

TEST_F(BatchCommand, ResumesAfterAKill) {
  write_files(scratch / "class", solved("ann/", "") + solved("bo/", "") + solved("cy/", ""));
  // Bo's lock, held here, stops the batch at the same place on any machine.
  fs::create_directories(folder.work() / "locks");
  {
    const FileLock held(folder.work() / "locks" / "bo");
    type(R"($parlabs batch lab04 class --out out --jobs 1 2>log & batch=$!
            while kill -0 $batch && ! grep -q '1/3' log; do sleep 0.1; done
            kill -KILL $batch)");
  }
  const auto graded_at = fs::last_write_time(folder.result("ann"));
  const auto seed = load_ledger(folder, "lab04").seed;
  const Typed typed = type("$parlabs batch lab04 class --out out");
  EXPECT_THAT(typed.printed, HasSubstr("2 to grade, 1 graded before"));
  EXPECT_EQ(scores(), (Scores{{"ann", "80"}, {"bo", "80"}, {"cy", "80"}}));
  EXPECT_EQ(fs::last_write_time(folder.result("ann")), graded_at);
  EXPECT_EQ(load_ledger(folder, "lab04").seed, seed);
}

TEST_F(BatchCommand, TriesAgainWhatTheGraderCouldNotGrade) {
  write_files(scratch / "class", solved("ann/", ""));
  const fs::path grader = scratch / "lab04-openmp-version/grader.cpp";
  write_file(grader, "#error unfinished\n");
  for (int again = 0; again < 2; ++again) {
    const Typed typed = batch();
    EXPECT_EQ(typed.status, 2);
    EXPECT_THAT(typed.printed, HasSubstr("1 to grade"));
    EXPECT_THAT(typed.printed, HasSubstr("ann: NOT GRADED (error)"));
    EXPECT_EQ(row("ann").at("score"), "");
  }
}

TEST_F(BatchCommand, RunsAsAJobArrayOnSlurm) {
  write_files(scratch / "class",
              solved("ann/", "month = 3") + solved("bo's work/", "") + solved("张三/", ""));
  const Typed typed = type(R"sh($course/grading/classroom/batch/tests/with_slurm sh -c '
      $parlabs batch lab04 class --out out --slurm --sbatch=--partition=nowhere; echo "status $?"
      $parlabs batch lab04 class --out out --slurm --jobs 2; echo "status $?"
      scontrol --oneliner show jobs')sh");
  ASSERT_THAT(typed.printed, HasSubstr("status 0")) << typed.printed;
  EXPECT_THAT(typed.printed, HasSubstr("Invalid partition name specified\nstatus 2"));
  EXPECT_THAT(typed.printed, HasSubstr("ArrayTaskId=0"));
  EXPECT_THAT(typed.printed, HasSubstr("ArrayTaskId=1"));
  EXPECT_EQ(scores(), (Scores{{"ann", "84"}, {"bo's work", "80"}, {"张三", "80"}}));
}

}  // namespace
}  // namespace parlabs::batch::testing
