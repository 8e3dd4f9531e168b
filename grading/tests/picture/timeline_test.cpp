// Timelines, small and large, as pictures and as trace events.
#include <gmock/gmock.h>

#include <cmath>
#include <nlohmann/json.hpp>

#include "picture/shares.hpp"
#include "report/trace_events.hpp"

namespace parlabs {
namespace {

using ::testing::DoubleEq;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

Timeline one_message() {
  return {.axis = "time",
          .lanes = {{"a", {{0, 2, "", 0, "line <7>"}}}, {"b", {{0, 3, "MPI_Recv", -1}}}},
          .arrows = {{0, 1, 2, 3, "8 bytes"}, {0, 2, 0, 1}, {0, 1, NAN, 1}},
          .legend = {{0, "computing"}},
          .unit = 1e-3};
}

Timeline stripes(int lanes, int spans) {
  Timeline timeline{"time"};
  for (int lane = 0; lane < lanes; ++lane) {
    timeline.lanes.push_back({"rank " + std::to_string(lane)});
    for (int span = 0; span < spans; ++span) {
      timeline.lanes.back().spans.push_back({1.0 * span, span + 1.0, "", (span + lane) % 3 - 1});
    }
    timeline.arrows.push_back({lane, 0, 0, 1});
  }
  return timeline;
}

TEST(Timelines, HaveArrowsTooltipsALegendAndAUnit) {
  const std::string svg = svg_of({"title", one_message()});
  EXPECT_THAT(svg, HasSubstr("<title>line &#60;7&#62;</title>"));
  EXPECT_THAT(svg, HasSubstr(">computing<"));
  EXPECT_THAT(svg, HasSubstr(">time (ms)<"));
  EXPECT_THAT(svg, HasSubstr("<polygon"));
  EXPECT_EQ(svg.find("<polygon"), svg.rfind("<polygon"));
}

TEST(Timelines, SharesAreMeansOverTheLanes) {
  const std::vector<Shares> shares = shares_of(one_message().lanes, 0, 4, 2);
  EXPECT_THAT(shares[0], ElementsAre(DoubleEq(0.5), 0, 0, 0, 0, 0, 0, DoubleEq(0.5)));
  EXPECT_THAT(shares[1], ElementsAre(0, 0, 0, 0, 0, 0, 0, DoubleEq(0.25)));
}

TEST(Timelines, ALargeOneIsMergedAndNothingIsCutOff) {
  const std::string svg = svg_of({"title", stripes(512, 211)});
  for (const char* piece : {">rank 0<", ">rank 1 to 15<", ">rank 496 to 511<", "In brief",
                            "The 512 arrows are left out"}) {
    EXPECT_THAT(svg, HasSubstr(piece));
  }
  EXPECT_LT(svg.size(), 400'000U);
  EXPECT_THAT(svg_of({"title", stripes(2, 50'000)}), HasSubstr(">50000<"));
  EXPECT_THAT(svg_of({"title", stripes(64, 30)}), Not(HasSubstr("In brief")));
}

TEST(TraceEvents, AreInMicrosecondsWithAFlowForEachArrow) {
  const auto events = nlohmann::json::parse(
      trace_events({{"part", "", {{"title", "", one_message()}}}}))["traceEvents"];
  std::vector<std::string> seen;
  for (const auto& event : events) {
    if (event["ph"] == "M" || event.value("dur", 1.0) == 0) continue;
    seen.push_back(event["name"].get<std::string>() + ' ' + event["ph"].get<std::string>() + ' ' +
                   event["ts"].dump() + '+' + std::to_string(event.value("dur", 0)));
  }
  EXPECT_THAT(seen, ElementsAre("computing X 0.0+2000", "MPI_Recv X 0.0+3000", "arrow s 2000.0+0",
                                "arrow f 3000.0+0"));
  EXPECT_EQ(events[0]["args"]["name"], "part: title");
}

TEST(TraceEvents, NeedATimeline) {
  EXPECT_EQ(trace_events({{"part", "", {{"title", "", Graph{}}}}}), "");
}

}  // namespace
}  // namespace parlabs
