// The timeline and the speedup curve of OpenMP code, against what its arithmetic gives.

#include <algorithm>

#include "checks/program_run.hpp"
#include "driver/wire.hpp"
#include "ompclock/activity.hpp"
#include "tests/run/project.hpp"
#include "views/openmp_speedup.hpp"
#include "views/openmp_timeline.hpp"

namespace parlabs::testing {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

// The body's first line is line 5. BUSY(n) takes n ns.
Execution run_on_four(const std::string& body, bool traced = true) {
  const ScratchFolder folder;
  write_file(folder / "main.c", R"(#include <omp.h>
#define BUSY(n) for (int step = 0, steps = (n); step < steps; ++step) __asm__ volatile("")
#define ME omp_get_thread_num()
int main(void) {)" + body + "\n}\n");
  return run_program(read_program({(folder / "main.c").string()}, {}, {}),
                     {.threads = 4, .traced = traced});
}

// In microseconds, of the spans whose label starts so.
double time_of(const View& view, int thread, const std::string& label) {
  double sum = 0;
  for (const auto& span : std::get<Timeline>(view.content).lanes.at(thread).spans) {
    if (span.label.starts_with(label)) sum += (span.end - span.start) / 1000;
  }
  return sum;
}

const std::string every_wait = R"(
  BUSY(400000);
#pragma omp parallel
  {
#pragma omp for
    for (int i = 0; i < 4; ++i)
      BUSY(100000 * (i + 1));
#pragma omp critical
    BUSY(50000);
#pragma omp barrier
#pragma omp single
    for (int i = 0; i < 2; ++i) {
#pragma omp task
      BUSY(200000);
    }
  })";

TEST(OpenMpViews, MarksEachWaitWithItsCauseAndLineAndChangesNoFigure) {
  Execution run = run_on_four(every_wait);
  ASSERT_EQ(run.views.size(), 2);
  const View& view = run.views[0];
  double locks = 0;
  double without_task = 0;
  for (int thread = 0; thread < 4; ++thread) {
    EXPECT_NEAR(time_of(view, thread, "serial, line 5"), thread == 0 ? 0 : 400, 2);
    EXPECT_NEAR(time_of(view, thread, "barrier, line 8"), 100 * (3 - thread), 2);
    locks += time_of(view, thread, "lock, line 11");
    without_task += time_of(view, thread, "no task");
    EXPECT_NEAR(time_of(view, thread, ""), 1e6 * run.metrics.at("virtual_seconds"), 1e-3);
  }
  EXPECT_NEAR(locks, 50 + 100 + 150, 2);
  EXPECT_NEAR(without_task, 2 * 200, 10);

  Execution plain = run_on_four(every_wait, false);
  EXPECT_THAT(plain.views, IsEmpty());
  for (Execution* each : {&run, &plain}) each->metrics.erase("wall_seconds");
  EXPECT_EQ(run.metrics, plain.metrics);
}

TEST(OpenMpViews, FindsTheSerialShareOfAProgramThatFollowsAmdahl) {
  const Execution run = run_on_four(R"(
  BUSY(2000000);
#pragma omp parallel for
  for (int i = 0; i < 8; ++i) BUSY(1000000);)");
  const View& view = run.views.at(1);
  const std::vector<Point> points = std::get<Plot>(view.content).series.at(2).points;
  ASSERT_EQ(points.size(), 3);
  for (const auto& [threads, speedup] : points) {
    EXPECT_NEAR(speedup, 1 / (0.2 + 0.8 / threads), 0.01);
  }
  EXPECT_EQ(points.back().y, run.metrics.at("virtual_speedup"));
  EXPECT_THAT(view.caption, AllOf(HasSubstr("20.0% of the work runs on one thread"),
                                  HasSubstr("main.c:5"), HasSubstr("Nothing else costs much")));
}

TEST(OpenMpViews, SumsUpManyWaitsAndAddsACloseUp) {
  const Execution run = run_on_four(R"(
#pragma omp parallel for
  for (int i = 0; i < 40000; ++i) {
#pragma omp critical
    BUSY(500);
  })");
  ASSERT_EQ(run.views.size(), 3);
  const Timeline& whole = std::get<Timeline>(run.views[0].content);
  const int lock = std::ranges::find(whole.legend, "waiting for a lock", &ColourName::name)->colour;
  double waited = 0;
  for (const Timeline::Lane& lane : whole.lanes) {
    EXPECT_LE(lane.spans.size(), 3 * 1024);
    for (const auto& span : lane.spans) {
      if (span.colour == lock) waited += span.share * (span.end - span.start) * whole.unit;
    }
  }
  EXPECT_NEAR(waited / 4, run.metrics.at("lock_seconds"), 1e-6);
  EXPECT_GT(time_of(run.views[1], 2, "lock, line 7"), 2 * time_of(run.views[1], 2, "work"));
}

TEST(OpenMpViews, KeepsTheTimelineOfADeadlockAndOfACrash) {
  const Execution stuck = run_on_four(R"(
#pragma omp parallel
  {
    BUSY(10000 * (ME + 1));
    if (ME == 2) {
#pragma omp barrier
    }
    static omp_lock_t lock;
    if (ME == 3) omp_init_lock(&lock), omp_set_lock(&lock), omp_set_lock(&lock);
  })");
  EXPECT_THAT(stuck.views.at(0).caption,
              AllOf(HasSubstr("Deadlock"), HasSubstr("thread 2 is waiting at a barrier"),
                    HasSubstr("thread 3 is waiting for a lock")));

  const Execution crashed = run_on_four("\n  BUSY(30000);\n  __builtin_abort();");
  EXPECT_THAT(crashed.views.at(0).caption, HasSubstr("stopped after 30 µs"));
  EXPECT_NEAR(time_of(crashed.views.at(0), 3, "serial"), 30, 0.1);
}

TEST(OpenMpViews, EndsALabsCurveInTheGradedFigure) {
  const std::string page = type("\"$parlabs\" grade 14 --solution --seed 1 --format html").printed;
  int curves = 0;
  const std::string graded = " on 8 threads. ";
  for (std::size_t at = 0; (at = page.find(graded, at + 1)) != std::string::npos; ++curves) {
    const std::size_t first = page.rfind(' ', at - 1);
    const std::string rest = page.substr(at, page.find("</figcaption>", at) - at);
    EXPECT_THAT(rest, HasSubstr(page.substr(first, at - first) + ", for a budget of"));
  }
  EXPECT_EQ(curves, 2);
}

TEST(OpenMpViews, SaysWhatTheGuardsAgainstPaddingHaveCut) {
  const auto views = openmp_speedup({.seconds = {{1, 8}, {8, 1}}, .credited = 0.25});
  EXPECT_THAT(views.at(0).caption, HasSubstr("Only 2 of the 8 is credited"));
  EXPECT_EQ(std::get<Plot>(views.at(0).content).series.back().points.at(0).y, 2);
}

TEST(OpenMpViews, DrawsNothingOfADamagedTrace) {
  const auto views_with = [](const ompclock::Stretch& stretch, std::size_t cut) {
    Trace trace{std::string(ompclock::trace_name), 0, "", {{}, {}}};
    wire::Writer writer(trace.bytes);
    writer.put(ompclock::TraceHead{10, 1, 2, 0});
    for (int list = 0; list < 4; ++list) {
      writer.put_text({reinterpret_cast<const char*>(&stretch), sizeof(stretch)});
    }
    trace.bytes.resize(trace.bytes.size() - cut);
    return openmp_timelines({trace}).size();
  };
  using ompclock::Activity;
  EXPECT_EQ(views_with({0, 10, 1, Activity::work, 0}, 0), 1);
  EXPECT_EQ(views_with({0, 10, 1, Activity::work, 0}, 1), 0);
  EXPECT_EQ(views_with({0, 10, 2, Activity::work, 0}, 0), 0);
  EXPECT_EQ(views_with({0, 10, 1, Activity::work, 2}, 0), 0);
  EXPECT_EQ(views_with({0, 10, 1, Activity{9}, 0}, 0), 0);
}

}  // namespace
}  // namespace parlabs::testing
