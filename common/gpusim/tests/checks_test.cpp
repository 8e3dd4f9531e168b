// Holds each kernel of kernels/checks.cu to the report in the comment above it.
#include <numeric>
#include <set>
#include <sstream>

#include "gpusim/tests/bench.hpp"

namespace parlabs::gpusim {
namespace {

using ::testing::HasSubstr;

struct Expectation {
  std::string kernel;
  std::uint32_t blocks = 0;
  std::uint32_t threads = 0;
  std::string verdict;
  std::string words;
  std::set<int> lines;
};

std::ostream& operator<<(std::ostream& out, const Expectation& expected) {
  return out << expected.kernel;
}

std::vector<Expectation> expectations() {
  std::vector<Expectation> all;
  std::istringstream source(source_of("checks"));
  int number = 0;
  for (std::string line; std::getline(source, line);) {
    ++number;
    if (line.starts_with("// <<<")) {
      Expectation& next = all.emplace_back();
      std::string marks;
      std::istringstream fields(line.substr(6));
      fields >> next.blocks >> marks >> next.threads >> marks >> next.verdict >> std::ws;
      std::getline(fields, next.words);
    } else if (line.starts_with("KERNEL(")) {
      all.back().kernel = line.substr(7, line.find(')') - 7);
    } else if (line.ends_with("// here")) {
      all.back().lines.insert(number);
    }
  }
  return all;
}

using Kernel = ::testing::TestWithParam<Expectation>;

TEST_P(Kernel, GetsItsReport) {
  const Expectation& expected = GetParam();
  for (const std::string& compiler : compilers()) {
    Bench bench(ptx_of("checks", compiler), 3'000'000);
    std::vector<int> count(1024);
    std::iota(count.begin(), count.end(), 0);
    const LaunchReport report =
        bench.launch(expected.kernel, {expected.blocks}, {expected.threads},
                     {bench.zeros(4096), bench.holding(count), bench.unwritten(4096),
                      reinterpret_cast<std::uint64_t>(count.data())});
    SCOPED_TRACE(compiler + "\n" + describe(report));

    std::set<std::string> verdicts;
    std::set<int> lines;
    for (const Finding& finding : report.findings) {
      verdicts.insert(std::string(name_of(finding.kind)) +
                      (finding.severity == Severity::hint ? "-hint" : ""));
      for (const Finding::Place& place : finding.places) lines.insert(place.line.number);
    }
    if (verdicts.empty()) verdicts.insert("clean");
    EXPECT_EQ(verdicts, std::set{expected.verdict});
    EXPECT_EQ(lines, expected.lines);
    EXPECT_THAT(describe(report), HasSubstr(expected.words));
  }
}

INSTANTIATE_TEST_SUITE_P(Checks, Kernel, ::testing::ValuesIn(expectations()));

TEST(LaunchShape, IsHeldToTheLimitsOfTheDevice) {
  Bench bench(ptx_of("counters", "clang"));
  const auto launch = [&bench](Dim3 grid, Dim3 block, std::uint64_t shared_bytes = 0) {
    return describe(bench.launch("nothing", grid, block, {}, shared_bytes));
  };
  EXPECT_EQ(launch({1, 2, 3}, {4, 4, 64}, 48 << 10), "");
  EXPECT_THAT(launch({0}, {32}), HasSubstr("nothing<<<0, 32>>> cannot start: it has no blocks"));
  EXPECT_THAT(launch({1}, {32, 0}), HasSubstr("no threads"));
  EXPECT_THAT(launch({1}, {1025}), HasSubstr("at most 1024 threads"));
  EXPECT_THAT(launch({1}, {33, 32}), HasSubstr("at most 1024 threads"));
  EXPECT_THAT(launch({1}, {1, 1, 65}), HasSubstr("at most 64 along z"));
  EXPECT_THAT(launch({1, 65536}, {1}), HasSubstr("grid is too large"));
  EXPECT_THAT(launch({1}, {1}, (48 << 10) + 1), HasSubstr("49153 bytes of shared memory"));
}

}  // namespace
}  // namespace parlabs::gpusim
