// Compiled code gives on the simulator what it gives on the host.
#include "gpusim/tests/kernels/programs.hpp"

#include <gmock/gmock.h>

#include <random>

#include "gpusim/tests/bench.hpp"

namespace parlabs::gpusim {
namespace {

using programs::Word;
using ::testing::ElementsAre;

class Compiled : public ::testing::TestWithParam<std::string> {
 protected:
  void expect_same(const std::string& kernel, Word (*on_host)(Word, Word)) {
    constexpr std::uint32_t blocks = 9;
    constexpr std::uint32_t threads = 100;
    std::mt19937_64 random(1);
    std::vector<Word> a;
    std::vector<Word> b;
    std::vector<Word> expected;
    while (a.size() < blocks * threads) {
      a.push_back(random() >> a.size() % 4 * 16);
      b.push_back(random() >> b.size() % 3 * 24);
      expected.push_back(on_host(a.back(), b.back()));
    }
    const std::uint64_t out = bench.unwritten(8 * a.size());
    const LaunchReport report =
        bench.launch(kernel, {blocks}, {threads}, {out, bench.holding(a), bench.holding(b)});
    EXPECT_EQ(describe(report), "");
    EXPECT_EQ(bench.read<Word>(out, a.size()), expected) << kernel;
  }

  Bench bench{ptx_of("programs", GetParam())};
};

TEST_P(Compiled, FunctionsAgreeWithTheHost) {
#define COMPARE(name) expect_same(#name, programs::name);
  FOR_EACH_PROGRAM(COMPARE)
}

TEST_P(Compiled, ThreadsAreNumberedWithXRunningFastest) {
  std::vector<std::array<unsigned, 4>> expected;
  for (unsigned block = 0; block < 2 * 3 * 2; ++block) {
    for (unsigned thread = 0; thread < 5 * 3 * 4; ++thread) {
      expected.push_back({thread % 5, thread / 15, block / 2 % 3, thread / 32 * 32});
    }
  }
  const std::uint64_t out = bench.unwritten(16 * expected.size());
  EXPECT_EQ(describe(bench.launch("numbers_its_threads", {2, 3, 2}, {5, 3, 4}, {out})), "");
  EXPECT_EQ((bench.read<std::array<unsigned, 4>>(out, expected.size())), expected);
}

TEST_P(Compiled, GenericAddressesReachEverySpace) {
  const std::uint64_t out = bench.unwritten(8);
  EXPECT_EQ(describe(bench.launch("uses_every_space", {1}, {1}, {out}, 8)), "");
  EXPECT_THAT(bench.read<int>(out, 2), ElementsAre(400, 213));
}

TEST_P(Compiled, PrintfFormatsAsOnTheHost) {
  ::testing::internal::CaptureStdout();
  bench.launch("prints", {1}, {2}, {});
  EXPECT_EQ(::testing::internal::GetCapturedStdout(),
            "0| 0.50|text|a  |1099511627776|0xff|  7|100%\n"
            "-1| 1.50|text|b  |1099511627776|0xff|  7|100%\n");
}

INSTANTIATE_TEST_SUITE_P(Compilers, Compiled, ::testing::ValuesIn(compilers()),
                         [](const auto& compiler) { return compiler.param; });

}  // namespace
}  // namespace parlabs::gpusim
