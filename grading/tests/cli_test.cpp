#include <gmock/gmock.h>

#include "tests/commands.hpp"

namespace parlabs::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

TEST(Cli, WrongUsageIsStatusTwo) {
  for (const char* words :
       {"", "grade", "grade lab99", "grade 3 --all", "grade 3 --seed -1", "grade 3 --format pdf",
        "grade 3 --from /no/folder", "grde 3", "list 99", "verify 99"}) {
    const Typed typed = type(std::string("\"$parlabs\" ") + words);
    EXPECT_EQ(typed.status, 2) << words;
    EXPECT_NE(typed.printed, "") << words;
  }
}

TEST(Cli, ListsTheLabsAndShowsQuestionsWithoutAnswers) {
  EXPECT_THAT(type("\"$parlabs\" list").printed, HasSubstr("lab03  The dot product"));
  const nlohmann::json listed = type("\"$parlabs\" list --format json").json();
  ASSERT_GE(listed["labs"].size(), 5U);
  for (const auto& lab : listed["labs"]) EXPECT_EQ(lab["max_score"], 100) << lab["lab"];
  const std::string shown = type("\"$parlabs\" list 3").printed;
  EXPECT_THAT(shown, HasSubstr("a) EREW"));
  EXPECT_THAT(shown, Not(HasSubstr("277")));
}

TEST(Cli, OnePartsErrorCostsOnlyThatPart) {
  const SolvedLab lab("lab03");
  lab.replace("starter/cost.cpp", "double pram_cost",
              "// \xD6\xD0\ndoubel /* \xD6\xD0 */ pram_cost");
  const Typed typed = lab.type("\"$parlabs\" grade . --seed 007 --format json");
  EXPECT_EQ(typed.status, 1);
  EXPECT_EQ(typed.json()["format"], 1);
  const nlohmann::json report = typed.json()["labs"][0];
  EXPECT_EQ(report["lab"], "lab03");
  EXPECT_EQ(report["seed"], 7);
  EXPECT_EQ(report["score"], 80);
  EXPECT_EQ(report["max_score"], 100);
  std::string verdicts;
  for (const auto& check : report["checks"]) {
    verdicts += check["name"].get<std::string>() + " " + check["status"].get<std::string>() + ", ";
  }
  EXPECT_EQ(verdicts,
            "build failed, output failed, safety failed, time passed, questions passed, ");
  const nlohmann::json finding = report["checks"][0]["findings"][0];
  EXPECT_EQ(finding["kind"], "compile-error");
  EXPECT_EQ(finding["severity"], "error");
  EXPECT_EQ(finding["part"], "cost");
  EXPECT_EQ(finding["locations"][0]["file"], "cost.cpp");
  EXPECT_EQ(finding["locations"][0]["line"], 8);
}

TEST(Cli, ATodoThatIsLeftDisplacesNeitherTheNextStepNorTheHint) {
  const SolvedLab lab("lab03");
  lab.replace(
      "starter/cost.cpp", "double pram_cost",
      "// TODO: count the steps.\ndouble pram_cost(int, int) { return -1; }\ndouble unused");
  const nlohmann::json report = lab.type("\"$parlabs\" grade . --format json").json()["labs"][0];
  const std::string next = report["next"][0];
  EXPECT_THAT(next,
              HasSubstr("starter/cost.cpp: mend what `output` found.\nIf you have not begun"));
  EXPECT_THAT(next, HasSubstr("TODO: count the steps.\nA hint"));
}

TEST(Cli, JunitHasACaseForEachCheckAndKeepsTextAsText) {
  const SolvedLab lab("lab04");
  write_file(lab.folder() / "starter" / "hello.cpp", "</failure> & \x01\xFF");
  const Typed typed = lab.type(R"("$parlabs" grade . --format junit | python3 -c '
import sys, xml.etree.ElementTree as xml
suite = xml.parse(sys.stdin.buffer).find("testsuite")
print(suite.get("failures"), *(case[0].tag for case in suite), "</failure>" in suite[0][0].text)')");
  EXPECT_EQ(typed.printed, "4 failure failure failure failure system-out True\n");
}

TEST(Cli, AGbkCommentDoesNotSwallowTheNextLine) {
  const SolvedLab lab("lab04");
  lab.replace("starter/version.cpp", "  for (const", "  // \xD6\xD0\xD5\x5C\r\n  for (const");
  EXPECT_THAT(lab.type("\"$parlabs\" grade .").printed, HasSubstr("score      100/100"));
}

TEST(Cli, MissingAndEmptyFilesAreNamed) {
  const SolvedLab lab("lab03");
  const Typed typed =
      lab.type("cd starter; rm pram.cpp answers.toml; : >bsp.cpp; \"$parlabs\" grade ..");
  EXPECT_EQ(typed.status, 1);
  for (const char* said :
       {"pram.cpp is missing", "bsp.cpp is empty", "answers.toml is missing", "20/100"}) {
    EXPECT_THAT(typed.printed, HasSubstr(said));
  }
}

TEST(Cli, ABrokenLabIsNotGradedAndStopsNoOther) {
  const SolvedLab lab("lab03");
  lab.replace("lab.toml", "title", "titel");
  const Typed typed = lab.type("\"$parlabs\" grade . lab04 --solution --format json");
  EXPECT_EQ(typed.status, 2);
  EXPECT_TRUE(typed.json()["labs"][0]["score"].is_null());
  EXPECT_EQ(typed.json()["labs"][1]["score"], 100);
}

TEST(Cli, GradingChangesNoFileAndCompilesNothingTwice) {
  const SolvedLab lab("lab03");
  const std::string fingerprint = "find . -printf '%p %C@\\n' | sort";
  const std::string before = lab.type(fingerprint).printed;
  const ScratchFolder cache;  // other tests fill and prune the usual one
  const std::string grade =
      "PARLABS_CACHE='" + cache.path().string() + "' \"$parlabs\" grade . --format json";
  EXPECT_GT(lab.type(grade).json()["labs"][0]["compilations"], 0);
  EXPECT_EQ(lab.type(grade).json()["labs"][0]["compilations"], 0);
  EXPECT_EQ(lab.type(fingerprint).printed, before);
}

TEST(Cli, VirtualFiguresAreTheSameOnOneCpu) {
  const std::string grade = "\"$parlabs\" grade lab02 lab03 --solution --seed 5 --format json";
  const nlohmann::json on_all = type(grade).json()["labs"];
  const nlohmann::json on_one =
      type("taskset -c \"$(taskset -pc $$ | grep -oE '[0-9]+$')\" " + grade).json()["labs"];
  for (const int lab : {0, 1}) {
    EXPECT_EQ(on_one[lab]["score"], 100);
    EXPECT_GE(on_all[lab]["checks"][3]["metrics"].size(), 5U);
    EXPECT_EQ(on_one[lab]["checks"][3]["metrics"], on_all[lab]["checks"][3]["metrics"]);
  }
}

TEST(Cli, CtrlCEndsEveryProcessAndRemovesEveryFolder) {
  const SolvedLab lab("lab03");
  const std::string marks = (lab.folder() / "marks").string();
  lab.replace("starter/bsp.cpp", "  double sum = 0;",
              "std::ofstream(\"" + marks +
                  "\", std::ios::app) << getpid() << ' ' << getppid() << std::endl;\n"
                  "sleep(100); double sum = 0;");
  lab.replace("starter/bsp.cpp", "#include", "#include <unistd.h>\n#include <fstream>\n#include");
  const Typed typed = lab.type(R"(
    mkdir tmp; TMPDIR=$PWD/tmp "$parlabs" grade . &
    for _ in $(seq 3000); do [ -s marks ] && break; sleep 0.02; done
    kill -INT $!; wait $!; echo "status $?"
    for id in $(cat marks); do [ -e /proc/$id ] && echo alive || echo gone; done; ls tmp)");
  EXPECT_EQ(typed.printed, "status 130\ngone\ngone\n");
}

TEST(Cli, VerifyObjectsToAnUnsoundLab) {
  const SolvedLab lab("lab03");
  write_file(lab.folder() / "solution" / "variants.toml", R"([[variant]]
name = "harmless"
part = "cost"
check = "output"
finding = "wrong-output"
edit = [{ find = "<cmath>", replace = "<cmath>\n" }]
)");
  write_file(lab.folder() / "starter" / "notes.txt", "");
  const Typed typed = lab.type("\"$parlabs\" verify .");
  EXPECT_EQ(typed.status, 1);
  for (const char* said :
       {"starter/notes.txt is a stray file", "at least four mistakes", "FAILED  the starter",
        "ok      the solution", "FAILED  cost, harmless", "not pram.speedup"}) {
    EXPECT_THAT(typed.printed, HasSubstr(said));
  }
  EXPECT_EQ(lab.type("\"$parlabs\" verify . --format json").json()["labs"][0]["verified"], false);
}

}  // namespace
}  // namespace parlabs::testing
