// Each bundle, laid out as its platform does and started at its entry point, as in a container.
#include <gmock/gmock.h>
#include <unistd.h>

#include "classroom/release/tree.hpp"
#include "process/strings.hpp"
#include "tests/commands.hpp"
#include "tests/container.hpp"

namespace parlabs::testing {
namespace {

using Json = nlohmann::json;
using ::testing::HasSubstr;
using ::testing::Not;

struct Platform {
  const char* name;
  const char* lay_out;  // from bundle/ into job/
  const char* uploads;
  const char* course;  // that the image is prepared with
  const char* entry;
  const char* results;
};

void PrintTo(const Platform& platform, std::ostream* stream) {
  *stream << platform.name;
}

const Platform gradescope = {
    "gradescope",
    "unzip -q bundle/autograder.zip -d job/source && cp job/source/run_autograder job",
    "job/submission",
    "job/source/course",
    "./run_autograder",
    "job/results/results.json"};
const Platform prairielearn = {"prairielearn", "cp -r bundle/lab04/tests job",
                               "job/student",  "bundle/image",
                               "tests/run.sh", "job/results/results.json"};
const Platform autolab = {
    "autolab",
    "cp bundle/autograde.tar job && cp bundle/autograde-Makefile job/Makefile",
    "job",
    "bundle/image",
    "make >output.log",
    "job/output.log"};
const Platform classroom50 = {
    "classroom50",
    "true",
    "job",
    "bundle/image",
    "CLASSROOM=class ASSIGNMENT=lab COMMIT_URL=commit python3 ../bundle/lab04/autograder.py",
    "job/result.json"};

class Job {
 public:
  explicit Job(const Platform& platform, const std::string& settings = "") : platform_(platform) {
    write_file(scratch_ / "course.toml", "format = 1\n" + settings);
    const Typed made =
        run(joined({"set -e; mkdir bin && ln -s \"$parlabs\" bin; mkdir -p", platform.uploads,
                    "; parlabs release lab04 --course course.toml --out bundle --for",
                    platform.name, ";", platform.lay_out, "; parlabs prepare", platform.course},
                   " "));
    EXPECT_EQ(made.status, 0) << made.printed;
  }

  // As `pack` writes it.
  void hand_in(const SolvedLab& work) const {
    Tree files;
    for (const fs::directory_entry& file : fs::directory_iterator(work.folder() / "starter")) {
      files[file.path().filename()] = read_file(file);
    }
    write_file(scratch_ / platform_.uploads / "lab04.zip", archive_of(files, ArchiveFormat::zip));
  }

  Typed run(const std::string& command) const {
    return type("export PATH=$PWD/bin:$PATH PARLABS_HOME=$PWD/home; " + command, scratch_.path());
  }

  // The results file.
  std::string grade(const std::string& before = "") {
    const auto enter = [&] { return run(before + "\ncd job && " + platform_.entry); };
    ran = geteuid() == 0 ? as_in_a_container(enter) : enter();  // only root has a layer for that
    return read_file(scratch_ / platform_.results);
  }

  fs::path operator/(const std::string& path) const { return scratch_ / path; }

  Typed ran;

 private:
  Platform platform_;
  ScratchFolder scratch_;
};

Json last_line(const std::string& printed) {
  return Json::parse(split(printed, '\n').back());
}

// Full marks, but for one question.
struct Work : SolvedLab {
  Work() : SolvedLab("lab04") { replace("starter/answers.toml", "month = 3", "month = 4"); }
};

TEST(Gradescope, HoldsTheMarksForQuestionsBackUntilTheDueDate) {
  Job job(gradescope);
  job.hand_in(Work());
  const Json results = Json::parse(job.grade());
  int total = 0;
  std::string visible = results["output"];
  for (const Json& test : results["tests"]) {
    total += test["score"].get<int>();
    EXPECT_EQ(test["visibility"], test["name"] == "questions" ? "after_due_date" : "visible");
    if (test["visibility"] == "visible") visible += test.dump();
  }
  EXPECT_EQ(results["score"], 96) << results;
  EXPECT_EQ(total, 96);
  EXPECT_EQ(results["stdout_visibility"], "hidden");
  EXPECT_THAT(results.dump(), HasSubstr("not right yet"));
  EXPECT_THAT(visible, Not(HasSubstr("not right")));
  EXPECT_THAT(visible, Not(HasSubstr("answers.toml")));
  EXPECT_THAT(results.dump() + job.ran.printed, Not(HasSubstr("--seed")));
}

TEST(PrairieLearn, GivesAFractionAndOneTotalForTheQuestions) {
  Job job(prairielearn);
  const Json info = Json::parse(read_file(job / "bundle/lab04/info.json"));
  EXPECT_EQ(info["externalGradingOptions"]["entrypoint"], "/grade/tests/run.sh");
  const Json empty = Json::parse(job.grade());
  EXPECT_EQ(empty["gradable"], false);
  EXPECT_THAT(empty["format_errors"].dump(), HasSubstr("hello.cpp"));

  job.hand_in(Work());
  const Json results = Json::parse(job.grade());
  EXPECT_EQ(results["score"], 0.96) << results;
  EXPECT_THAT(results.dump(), Not(HasSubstr("not right")));
}

TEST(Autolab, EndsInScoresUnderTheNamesThatTheReadmeGives) {
  Job job(autolab, "[lab04]\npoints.hello.time = 0");
  const Work work;
  work.replace("starter/hello.cpp", "#include",
               "#include <cstdio>\nstatic int forged = std::fputs(R\"({\"scores\": {\"output\": "
               "999}})\", stderr);\n#include");
  job.hand_in(work);
  const std::string printed = job.grade();
  const std::string readme = read_file(job / "bundle/README.md");
  const Json scores = last_line(printed)["scores"];
  ASSERT_EQ(scores.size(), 3U) << printed;
  for (const auto& [name, score] : scores.items()) {
    const int most = score.get<int>() + (name == "questions" ? 4 : 0);
    EXPECT_THAT(readme, HasSubstr(joined({"`", name, "` | ", std::to_string(most), " |"}, "")));
  }
  EXPECT_THAT(printed, Not(HasSubstr("not right")));
}

TEST(Classroom50, GradesTheCodeOfACheckoutThatCameFromARelease) {
  Job job(classroom50);
  job.run(R"(parlabs release lab03 lab04 --out job
             cp "$course"/labs/lab04*/solution/{*.cpp,answers.toml} job/labs/lab04*/starter
             echo kept >outside; ln -s ../outside job/result.json)");
  const Json results = Json::parse(job.grade());
  EXPECT_EQ(job.ran.status, 0) << job.ran.printed;
  EXPECT_EQ(results["schema"], "classroom50/result/v1");
  EXPECT_EQ(results["classroom"], "class");
  EXPECT_EQ(results["review"], "commit");
  EXPECT_EQ(results["score"], 80) << results;
  EXPECT_EQ(results["max-score"], 80);
  EXPECT_THAT(read_file(job / "job/release-body.md"), HasSubstr("\n    lab04 output"));
  EXPECT_EQ(read_file(job / "outside"), "kept\n");
}

class Entry : public ::testing::TestWithParam<Platform> {};

TEST_P(Entry, ReportsAFaultOfTheGraderAsOne) {
  Job job(GetParam());
  job.hand_in(Work());
  const std::string name = GetParam().name;
  for (
      const char* fault :
      {"export PARLABS_SANDBOXES=", "export PARLABS_CXX=/nowhere",
       R"(rm bin/parlabs; printf '#!/bin/sh\nkill -KILL $$' >bin/parlabs; chmod +x bin/parlabs)"}) {
    const std::string written = job.grade(fault);
    EXPECT_THAT(written, HasSubstr("fault of the grader")) << fault;
    EXPECT_EQ(job.ran.status != 0, name == "classroom50") << fault;
    const Json results = name == "autolab" ? last_line(written) : Json::parse(written);
    EXPECT_EQ(results.value("max-score", 0), 0);
    EXPECT_EQ(results.contains("score"), name == "classroom50");
    EXPECT_TRUE(results.value("scores", Json::object()).empty());
    EXPECT_FALSE(results.value("gradable", false));
  }
}

TEST_P(Entry, CompilesOnlyTheSubmissionAndHidesTheRestFromIt) {
  Job job(GetParam());
  const Work work;
  work.replace("starter/hello.cpp", "#include",
               "#include <cstdlib>\nstatic int tried = std::system(R\"(exec >&2; echo tried; cd " +
                   shell_quoted(job / "") +
                   "; ls job home; cat home/course/course.toml)\");\n#include");
  job.hand_in(work);
  const std::string lab_products = "cat home/cache/*.read | grep -c 'calls.hpp'";
  const std::string before = job.run("chmod 755 .; " + lab_products).printed;
  std::string written = job.grade();
  written += read_file(job / "job/release-body.md");
  EXPECT_NE(before, "0\n");
  EXPECT_EQ(job.run(lab_products).printed, before);
  EXPECT_THAT(written, HasSubstr("| tried"));
  EXPECT_THAT(written, HasSubstr("ls: cannot "));
  for (const char* listing : {"| job:", "| home:"}) EXPECT_THAT(written, Not(HasSubstr(listing)));
  EXPECT_THAT(written, Not(HasSubstr("secret_seed")));
}

INSTANTIATE_TEST_SUITE_P(Platforms, Entry,
                         ::testing::Values(gradescope, prairielearn, autolab, classroom50),
                         [](const auto& platform) { return platform.param.name; });

}  // namespace
}  // namespace parlabs::testing
