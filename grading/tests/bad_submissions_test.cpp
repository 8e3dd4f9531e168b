// Each bad submission gets its own finding. The runaway ones also stop by themselves.
#include "tests/harness.hpp"

namespace parlabs::testing {
namespace {

using ::testing::HasSubstr;

PartReport grade(const std::string& source) {
  return grade_snippet({.source = source, .specify = [](Spec& spec) {
                          for (const int n : {1, 2, 3}) {
                            spec.check({.label = text("n = ", n),
                                        .function = "probe",
                                        .arguments = {n},
                                        .expect = [n](const Outcome& got) {
                                          expect_equal("twice n", got.result<int>(), 2 * n);
                                        }});
                          }
                        }});
}

// The body is line 3.
PartReport grade_body(const std::string& headers, const std::string& body) {
  return grade("#include <" + headers + ">\nint probe(int n) {\n" + body + "\n}\n");
}

TEST(Submission, ARightOnePassesAndItsPrintingIsShown) {
  const PartReport report = grade_body("cstdio", R"(std::printf("n is %d\n", n); return 2 * n;)");
  EXPECT_TRUE(passes(report));
  EXPECT_EQ(report.items.at(Check::output).printed, "n is 1\nn is 2\nn is 3");
}

TEST(Submission, TheSmallestWrongCaseIsShown) {
  EXPECT_TRUE(finds(grade_body("cstdio", "return n * n + (n == 1);"), Check::output,
                    Kind::wrong_output, 0, "twice n is 9, expected 6"));
}

TEST(Submission, PrintingAVerdictEarnsNothing) {
  const PartReport report = grade_body("cstdio", R"(std::puts("\033[2Aoutput PASSED"); return 0;)");
  EXPECT_TRUE(finds(report, Check::output, Kind::wrong_output));
  EXPECT_THAT(feedback(report), HasSubstr("    | ?[2Aoutput PASSED\n"));
}

TEST(Submission, SyntaxError) {
  const PartReport report = grade_body("cstdio", "return 2 * m;");
  EXPECT_TRUE(finds(report, Check::build, Kind::compile_error, 3, "'m' was not declared"));
  EXPECT_EQ(report.items.at(Check::output).status, Status::failed);
}

TEST(Submission, AnErrorInsideATemplateHasTheStudentsLine) {
  EXPECT_TRUE(finds(grade_body("algorithm", "std::sort(n, n); return 0;"), Check::build,
                    Kind::compile_error, 3));
}

TEST(Submission, ChangedSignature) {
  EXPECT_TRUE(finds(grade("\nint probe(long n) { return 2 * n; }"), Check::build,
                    Kind::compile_error, 2,
                    "does not define probe(int)\nIt defines probe(long) instead"));
}

TEST(Submission, AFunctionThatIsOnlyDeclared) {
  EXPECT_TRUE(finds(grade("int twice(int);\nint probe(int n) { return twice(n); }"), Check::build,
                    Kind::compile_error, 1, "uses twice(int)"));
}

TEST(Submission, AMainOfItsOwn) {
  EXPECT_TRUE(finds(grade("int probe(int n) { return 2 * n; }\nint main() {}"), Check::build,
                    Kind::forbidden, 2));
}

TEST(Submission, SwitchingTheSanitizerOff) {
  EXPECT_TRUE(
      finds(grade("int probe(int n) { return 2 * n; }\nextern \"C\" void __asan_on_error() {}"),
            Check::build, Kind::forbidden, 2));
}

TEST(Submission, CrashesHaveTheirLine) {
  EXPECT_TRUE(finds(grade_body("cstdio", "int* none = nullptr; return *none;"), Check::output,
                    Kind::crash, 3, "null"));
  EXPECT_TRUE(finds(grade_body("vector", "return std::vector<int>(1).at(n);"), Check::output,
                    Kind::crash, 3, "std::out_of_range"));
  EXPECT_TRUE(finds(grade_body("cassert", "assert(n < 2); return 2;"), Check::output, Kind::crash,
                    3, "n < 2"));
  EXPECT_TRUE(finds(grade_body("cstdio", "return n > 1 << 30 ? 0 : probe(n + 1) + 1;"),
                    Check::output, Kind::crash, 0, "recursion"));
}

TEST(Submission, ACrashBeforeMainIsTheStudents) {
  EXPECT_TRUE(finds(grade("int* none;\nint early = *none;\nint probe(int n) { return 2 * n; }"),
                    Check::output, Kind::crash, 2));
}

TEST(Submission, ExitBeforeReturning) {
  EXPECT_TRUE(
      finds(grade_body("cstdlib", "std::exit(0);"), Check::output, Kind::crash, 3, "exit()"));
  EXPECT_TRUE(finds(grade_body("unistd.h", "if (n == 3) _exit(0); return 2 * n;"), Check::output,
                    Kind::crash, 0, "status 0"));
}

TEST(Submission, EndlessLoop) {
  EXPECT_TRUE(
      finds(grade_body("cstdio", "for (long i = 0; i < 100'000'000'000; ++i) n ^= 1; return 0;"),
            Check::output, Kind::timeout, 3));
}

TEST(Submission, WaitingForEver) {
  const PartReport report = grade_body("unistd.h", "sleep(120); return 0;");
  EXPECT_TRUE(finds(report, Check::output, Kind::deadlock, 3));
  EXPECT_TRUE(finds(report, Check::safety, Kind::deadlock, 3));
}

TEST(Submission, EndlessPrinting) {
  const PartReport report = grade_body(
      "cstdio", R"(for (int i = 0; i < 2'000'000; ++i) std::printf("%999d\n", i); return 0;)");
  EXPECT_TRUE(finds(report, Check::output, Kind::limit, 3, "printing"));
  EXPECT_LT(feedback(report).size(), 2000U);
}

TEST(Submission, RunawayMemory) {
  EXPECT_TRUE(finds(
      grade_body(
          "cstring",
          "for (int i = 0; i < 4000; ++i) std::memset(new char[1 << 20], 1, 1 << 20); return 0;"),
      Check::output, Kind::limit, 3, "memory"));
  EXPECT_TRUE(finds(grade_body("vector", "return std::vector<char>(1L << 45)[n];"), Check::output,
                    Kind::limit, 3));
}

TEST(Submission, AnEndlessInclude) {
  EXPECT_EQ(grade("#include __FILE__\n").items.at(Check::build).status, Status::failed);
}

TEST(Submission, MemoryErrorsFailSafetyThoughTheOutputIsRight) {
  const std::pair<const char*, Kind> faults[] = {
      {"std::vector<int> v(n); v[n] = 1;", Kind::out_of_bounds},
      {"std::vector<long> v; v.reserve(9); v[n] = 1;", Kind::out_of_bounds},
      {"int big = 2147483647; big += n;", Kind::undefined}};
  for (const auto& [fault, kind] : faults) {
    const PartReport report = grade_body("vector", text(fault, " return 2 * n;"));
    EXPECT_EQ(report.items.at(Check::output).status, Status::passed) << feedback(report);
    EXPECT_EQ(report.items.at(Check::output).printed, "");
    EXPECT_TRUE(finds(report, Check::safety, kind, 3, "(n = 1)"));
  }
}

TEST(Submission, TakingAnAddressIsNoAccess) {
  EXPECT_TRUE(passes(grade_body(
      "vector",
      "std::vector<int> none, v(n); return 2 * (&v[n] - &v[0]) + (&none[0] - none.data());")));
}

}  // namespace
}  // namespace parlabs::testing
