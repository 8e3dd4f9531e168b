// What the views of MPI runs show, held to what the programs are known to do.
#include <gmock/gmock.h>

#include <random>

#include "checks/program_run.hpp"
#include "picture/shares.hpp"
#include "report/html.hpp"
#include "tests/commands.hpp"
#include "views/mpi_views.hpp"

namespace parlabs::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::UnorderedElementsAre;

// One program, and so one compilation. Its argument says what it does.
constexpr const char* source = R"(#include <mpi.h>
#include <unistd.h>
#include <string>
#define WORLD MPI_COMM_WORLD
char out[1000], in[1000];
void send(int to) { MPI_Send(out, 1000, MPI_CHAR, to, 7, WORLD); }
void receive(int from) { MPI_Recv(in, 1000, MPI_CHAR, from, 7, WORLD, MPI_STATUS_IGNORE); }
int main(int argc, char** argv) {
  MPI_Init(&argc, &argv);
  int rank, size;
  MPI_Comm_rank(WORLD, &rank), MPI_Comm_size(WORLD, &size);
  const std::string job = argv[1];
  const int next = (rank + 1) % size, last = (rank + size - 1) % size;
  for (int lap = 0; lap < (job == "laps" ? 300 : job == "token" || job == "crash"); ++lap) {
    if (rank > 0) receive(last);
    send(next);
    if (rank == 0) receive(last);
  }
  if (job == "late" && rank == 1) usleep(1000);
  if (job == "cycle" && rank < size - 2) send((rank + 1) % (size - 2));
  if (job == "late" || job == "cycle") MPI_Barrier(WORLD);
  if (job == "ended" && rank < 2) receive(next);
  if (job == "any" && rank == 0) receive(MPI_ANY_SOURCE);
  if (job == "crash" && rank == 0) *(volatile int*)nullptr = 0;
  for (volatile bool on = job == "endless" && rank == 1; on;) {}
  MPI_Finalize();
})";

Execution run_job(const std::string& job, int ranks, bool traced = true) {
  static const ScratchFolder folder;
  write_file(folder / "a.cpp", source);
  return run_program(read_program({folder / "a.cpp"}, {}, {}),
                     {.arguments = {job},
                      .ranks = ranks,
                      .cpu_seconds = job == "endless" ? 1. : 60.,
                      .traced = traced});
}

template <class Content>
const Content& content(const Execution& execution, std::size_t index) {
  return std::get<Content>(execution.views.at(index).content);
}

double time_in(const Timeline::Lane& lane, int colour) {
  double time = 0;
  for (const Timeline::Span& span : lane.spans) {
    if (span.colour == colour) time += span.share * (span.end - span.start);
  }
  return time;
}

std::vector<std::string> waits_in(const Graph& graph) {
  std::vector<std::string> waits;
  waits.reserve(graph.arrows.size());
  for (const auto& [from, to, colour] : graph.arrows) {
    waits.push_back(graph.nodes[from].label + (colour < 0 ? " ~ " : " > ") + graph.nodes[to].label);
  }
  return waits;
}

constexpr int message_colour = 4;
constexpr int collective_colour = 2;
constexpr double message_seconds = 3e-6;

TEST(MpiViews, ATokenIsOneArrowAfterAnother) {
  const Execution execution = run_job("token", 4);
  ASSERT_EQ(execution.views.size(), 1U);
  const auto& timeline = content<Timeline>(execution, 0);
  ASSERT_EQ(timeline.arrows.size(), 4U);
  for (int rank = 0; rank < 4; ++rank) {
    const Timeline::Arrow& arrow = timeline.arrows[rank];
    EXPECT_EQ(std::pair(arrow.from, arrow.to), std::pair(rank, (rank + 1) % 4));
    EXPECT_NEAR(arrow.start, rank * message_seconds, 0.2e-6);
    EXPECT_NEAR(arrow.end - arrow.start, message_seconds, 1e-12);
    EXPECT_THAT(arrow.detail, AllOf(HasSubstr("1000 bytes"), HasSubstr("a.cpp:6")));
    EXPECT_NEAR(time_in(timeline.lanes[rank], message_colour), 2 * message_seconds, 1e-12);
    EXPECT_NEAR(time_in(timeline.lanes[rank], Timeline::waiting), 2 * message_seconds, 0.2e-6);
  }
}

TEST(MpiViews, ACollectiveIsToldFromTheWaitForItsLastRank) {
  const Execution execution = run_job("late", 32);
  const auto& timeline = content<Timeline>(execution, 0);
  EXPECT_NEAR(time_in(timeline.lanes[0], Timeline::waiting), 1e-3, 1e-6);
  EXPECT_NEAR(time_in(timeline.lanes[1], Timeline::waiting), 0, 1e-6);
  EXPECT_NEAR(time_in(timeline.lanes[0], collective_colour), 5 * 2e-6, 1e-9);
  EXPECT_THAT(execution.views[0].caption,
              AllOf(HasSubstr("rank 1 computes for 1 ms"), HasSubstr("MPI_Barrier at")));
}

TEST(MpiViews, ALargeRunIsSummedUpAndItsFiguresStay) {
  Execution execution = run_job("laps", 128);
  ASSERT_EQ(execution.views.size(), 3U);
  const auto& whole = content<Timeline>(execution, 0);
  EXPECT_TRUE(is_summary(whole));
  EXPECT_EQ(whole.lanes.back().name, "rank 124 to 127");
  for (const Timeline::Lane& lane : whole.lanes) {
    EXPECT_NEAR(time_in(lane, message_colour), 600 * message_seconds, 1e-9) << lane.name;
  }
  EXPECT_TRUE(is_drawn_in_full(content<Timeline>(execution, 1)));
  EXPECT_THAT(content<View::Markup>(execution, 2).html,
              HasSubstr("rank 124 to 127 → rank 0: 300 messages with 300000 bytes"));
  EXPECT_LT(to_html(execution, "").size(), 500'000U);

  Execution plain = run_job("laps", 128, false);
  EXPECT_THAT(plain.views, IsEmpty());
  for (Execution* each : {&execution, &plain}) each->metrics.erase("wall_seconds");
  EXPECT_EQ(execution.metrics, plain.metrics);
}

TEST(MpiViews, ACycleOnOpenMpiHasItsRanksAndThoseThatItHoldsUp) {
  const Execution execution = run_job("cycle", 5);
  const auto& graph = content<Graph>(execution, 0);
  EXPECT_THAT(waits_in(graph), UnorderedElementsAre("0 > 1", "1 > 2", "2 > 0", "... ~ 0"));
  EXPECT_THAT(graph.nodes.back().notes,
              ElementsAre("ranks 3 and 4 wait", "in MPI_Barrier", HasSubstr("a.cpp:21")));
  EXPECT_EQ(content<Timeline>(execution, 1).lanes[2].spans.back().label, "MPI_Send");
}

TEST(MpiViews, ALongCycleOnTheClockIsShortened) {
  const Execution execution = run_job("cycle", 100);
  const auto& graph = content<Graph>(execution, 0);
  EXPECT_THAT(waits_in(graph), UnorderedElementsAre("0 > 1", "1 > 2", "2 > ...", "... > 96",
                                                    "96 > 97", "97 > 0", "... ~ 0"));
  EXPECT_THAT(graph.nodes[0].notes, ElementsAre("waits in MPI_Send", "for rank 1 to receive, tag 7",
                                                HasSubstr("a.cpp:6")));
  EXPECT_THAT(execution.views[0].caption, HasSubstr("98 ranks form a cycle"));
}

TEST(MpiViews, AWaitForRanksThatHaveEndedIsNoCycle) {
  const Execution named = run_job("ended", 17);
  EXPECT_THAT(waits_in(content<Graph>(named, 0)), ElementsAre("0 > 1", "1 > 2"));
  EXPECT_THAT(named.views[0].caption, HasSubstr("for rank 2, which has ended"));
  const Graph any = content<Graph>(run_job("any", 17), 0);
  EXPECT_THAT(waits_in(any), ElementsAre("0 > ..."));
  EXPECT_THAT(any.nodes[1].notes, Contains("ranks 1 to 16 have ended"));
}

TEST(MpiViews, ACrashOrAnEndlessLoopKeepsWhatCameBefore) {
  EXPECT_EQ(content<Timeline>(run_job("crash", 17), 0).arrows.size(), 17U);
  const Execution endless = run_job("endless", 17);
  ASSERT_EQ(endless.findings.size(), 1U);
  EXPECT_EQ(endless.findings[0].kind, Kind::timeout);
  EXPECT_THAT(endless.views.at(0).caption, HasSubstr("in the code of rank 1,"));
}

TEST(MpiViews, AnEmptyFunctionGetsNoTimeline) {
  const Typed typed = type("$parlabs grade lab09 --format html");
  EXPECT_THAT(typed.printed, AllOf(HasSubstr("lab09"), Not(HasSubstr("Timeline of"))));
}

TEST(MpiViews, GradeDrawsADeadlockThatOnlyOpenMpisOrderShows) {
  const SolvedLab lab("lab08");
  lab.replace("starter/search.cpp", "MPI_Comm_size(comm, &size);", R"(MPI_Comm_size(comm, &size);
    if (size > 2 && rank == 0) {
      MPI_Recv(nullptr, 0, MPI_INT, MPI_ANY_SOURCE, 99, comm, MPI_STATUS_IGNORE);
      MPI_Recv(nullptr, 0, MPI_INT, 2, 99, comm, MPI_STATUS_IGNORE);
    }
    for (volatile int i = 0; rank == 2 && i < 1000;) i = i + 1;
    if (size > 2 && (rank == 1 || rank == 2)) MPI_Send(nullptr, 0, MPI_INT, 0, 99, comm);)");
  EXPECT_THAT(lab.type("\"$parlabs\" grade . --format html").printed,
              AllOf(HasSubstr(">for rank 2 to send, tag 99<"), HasSubstr(">Timeline of ")));
}

TEST(MpiViews, GradeDrawsTheDeadlockOfAHybridPart) {
  const SolvedLab lab("lab32");
  lab.replace("starter/heat.cpp", "MPI_Finalize();", R"(
    MPI_Recv(nullptr, 0, MPI_INT, 0, 99, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    MPI_Finalize();)");
  EXPECT_THAT(lab.type("\"$parlabs\" grade . --format html").printed,
              HasSubstr("Rank 0 waits for itself, in MPI_Recv at heat.cpp:"));
}

TEST(MpiViews, DamagedTracesGiveAPictureOrNone) {
  const std::vector<Trace> sound = run_job("cycle", 17).traces;
  ASSERT_EQ(sound.size(), 2U);
  std::mt19937 random(1);
  std::size_t drawn = 0;
  for (int round = 0; round < 400; ++round) {
    std::vector<Trace> traces = sound;
    for (Trace& trace : traces) {
      // The arrays of sums in the middle hold no index.
      const std::size_t size = trace.bytes.size();
      const std::size_t offset = random() % std::min<std::size_t>(size, 1200);
      trace.bytes[round % 2 == 0 ? offset : size - 1 - offset] = static_cast<char>(random());
      if (round % 10 == 0) trace.bytes.resize(random() % size);
    }
    Execution execution;
    execution.views = deadlock_views(traces);
    for (View& view : rank_views(traces)) execution.views.push_back(std::move(view));
    EXPECT_LT(to_html(execution, "").size(), 100'000U);
    drawn += execution.views.size();
  }
  EXPECT_GT(drawn, 0U);
  EXPECT_LT(drawn, 800U);
}

}  // namespace
}  // namespace parlabs::testing
