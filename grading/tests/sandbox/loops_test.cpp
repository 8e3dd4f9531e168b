// A loop that does not end is stopped at the limit for one input, wherever it runs. Each also
// ends by itself, after a minute or so.
#include "tests/sandbox/parts.hpp"

namespace parlabs::testing {
namespace {

const std::string loop = "for (volatile long k = 0; k < 30'000'000'000; k = k + 1) {}";

::testing::AssertionResult is_stopped(const Answer& answer, Check check, int line) {
  return finds(answer.graded(), check, Kind::timeout, line, "s of CPU time on one input");
}

TEST(Loop, InEveryRankOrInOne) {
  for (const std::string where : {"if (size == 8) ", "if (rank == 7) "}) {
    EXPECT_TRUE(is_stopped(
        Answer("lab03", "bsp").replacing("double sum = 0;", where + loop + "double sum = 0;"),
        Check::output, 10));
  }
}

TEST(Loop, InAnInitialiserOfEveryRank) {
  EXPECT_TRUE(
      is_stopped(Answer("lab03", "bsp").starting_with("int early = [] {" + loop + "return 0; }();"),
                 Check::output, 1));
}

TEST(Loop, OnlyOnTheClock) {
  EXPECT_TRUE(is_stopped(
      Answer("lab03", "bsp")
          .replacing("double sum = 0;", "if (x.size() > 9999) " + loop + "double sum = 0;"),
      Check::time, 0));
}

TEST(Loop, InAProcessThatHasLeftTheSession) {
  EXPECT_TRUE(is_stopped(cost_after("if (fork() == 0) { setsid(); if (fork() == 0) " + loop +
                                    " _exit(0); } sleep(20);"),
                         Check::output, 0));
}

TEST(Loop, TimeOnManyInputsIsLimitedInAll) {
  const std::string opening = "double pram_cost(int n, int p) {";
  const PartReport report =
      Answer("lab03", "cost")
          .replacing(opening,
                     opening + "for (auto end = clock() + CLOCKS_PER_SEC / 2; clock() < end;) {}")
          .starting_with("#include <ctime>")
          .graded();
  EXPECT_TRUE(finds(report, Check::output, Kind::timeout, 0, "3 s of CPU time in all"));
}

// Each reduction is repeated on 64 ranks, so that no machine is quick enough to finish.
TEST(Loop, ATimedRunThatIsStoppedGetsTheAdviceOfItsOnlyBudget) {
  const PartReport report =
      Answer("lab01", "ordered")
          .replacing("  MPI_Reduce(mine.data(), result.data(), mine.size(),", R"(
  int ranks = 0;
  MPI_Comm_size(comm, &ranks);
  for (std::size_t k = 0; ranks == 64 && k < 100 * mine.size(); ++k)
    MPI_Reduce(mine.data(), result.data(), 1, matrix_type, product, root, comm);
  MPI_Reduce(mine.data(), result.data(), mine.size(),)")
          .timed();
  EXPECT_TRUE(finds(report, Check::time, Kind::timeout, 0, "together"));
}

}  // namespace
}  // namespace parlabs::testing
