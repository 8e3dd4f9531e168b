#include "views/openmp_timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "checks/expect.hpp"
#include "checks/lost_time.hpp"
#include "driver/wire.hpp"
#include "ompclock/activity.hpp"
#include "process/strings.hpp"
#include "views/timelines.hpp"

namespace parlabs {
namespace {

using ompclock::Activity;
using ompclock::Stretch;

constexpr double tick = 1e-9;
constexpr std::size_t most_to_see = 1200;  // stretches; a run with more gets a close-up

struct ActivityLook {
  int colour;
  const char* name;
  const char* label;  // in a span
  const char* at;     // comes before a line
};

// By Activity.
constexpr std::array<ActivityLook, ompclock::activities> activity_looks = {{
    {5, "working", "work", ""},
    {6, "waiting at a barrier", "barrier", "at"},
    {1, "waiting for a lock", "lock", "at"},
    {Timeline::waiting, "idle in a serial section", "serial", "while one thread runs"},
    {3, "idle with no task to run", "no task", "at"},
    {2, "overhead", "overhead", "at"},
    {4, "waiting for a core", "no core", ""},
    {0, "idle outside the team", "", ""},
}};

const ActivityLook& look_of(Activity activity) {
  return activity_looks.at(static_cast<std::size_t>(activity));
}

struct Recording {
  ompclock::TraceHead head;
  std::vector<Location> places;
  std::vector<Stretch> exact{};
  std::vector<Stretch> sliced{};
  std::vector<Stretch> totals{};
  std::vector<Stretch> unended{};

  std::size_t lanes() const { return std::min(head.threads, ompclock::most_traced_threads); }
  bool is_deadlocked() const { return unended.size() == lanes(); }
};

// g++ gives the barrier at the end of a loop no line of its own, so it goes by the loop's
// directive.
void name_implicit_barriers(std::vector<Location>& places) {
  const std::size_t count = places.size() / 2;
  for (std::size_t site = 1; site < count; ++site) {
    const std::string& code = places[site].code;
    const bool is_named = contains(code, "omp barrier") || contains(code, "omp parallel");
    if (!is_named && places[count + site].line > 0) places[site] = places[count + site];
  }
}

Recording read_recording(const Trace& trace) {
  wire::Reader fields(trace.bytes);
  Recording run{fields.get<ompclock::TraceHead>(), trace.places};
  if (run.head.end < 0 || run.head.slice_length < 1 || run.lanes() == 0) throw wire::Malformed();
  for (std::vector<Stretch>* list : {&run.exact, &run.sliced, &run.totals, &run.unended}) {
    *list = fields.get_array<Stretch>();
    for (const auto& [start, end, thread, activity, site] : *list) {
      if (start < 0 || end < start || thread >= run.lanes() || site >= run.places.size() ||
          static_cast<std::size_t>(activity) >= activity_looks.size()) {
        throw wire::Malformed();
      }
    }
  }
  name_implicit_barriers(run.places);
  return run;
}

std::string ticks_text(std::int64_t ticks) {
  return time_text(tick * static_cast<double>(ticks));
}

// " at sum.cpp:12", or nothing.
std::string where(Activity activity, const Location& place) {
  return place.line == 0 ? "" : text(" ", look_of(activity).at, " ", place.file, ":", place.line);
}

Timeline::Span span_of(const Stretch& stretch, const Recording& run, const std::string& length) {
  const ActivityLook& look = look_of(stretch.activity);
  const Location& place = run.places[stretch.site];
  return {static_cast<double>(stretch.start), static_cast<double>(stretch.end),
          place.line == 0 ? look.label : text(look.label, ", line ", place.line), look.colour,
          text(length, " ", look.name, where(stretch.activity, place),
               place.line == 0 ? "" : "\n" + trimmed(place.code))};
}

Timeline empty_lanes(const Recording& run) {
  Timeline timeline{.axis = "virtual time", .unit = tick};
  for (std::size_t lane = 0; lane < run.lanes(); ++lane) {
    timeline.lanes.push_back({text("thread ", lane)});
  }
  for (const ActivityLook& look : activity_looks)
    timeline.legend.push_back({look.colour, look.name});
  return timeline;
}

// Of the time from `start` to `end`, which is drawn from 0 on.
Timeline exact_timeline(const Recording& run, std::int64_t start, std::int64_t end) {
  Timeline timeline = empty_lanes(run);
  for (Stretch stretch : run.exact) {
    const std::int64_t length = stretch.end - stretch.start;
    stretch.start = std::max(stretch.start, start) - start;
    stretch.end = std::min(stretch.end, end) - start;
    if (stretch.end <= stretch.start) continue;
    timeline.lanes[stretch.thread].spans.push_back(span_of(stretch, run, ticks_text(length)));
  }
  return timeline;
}

Timeline sliced_timeline(const Recording& run) {
  Timeline timeline = empty_lanes(run);
  const std::int64_t slice = run.head.slice_length;
  for (const Stretch& stretch : run.sliced) {
    const auto start = static_cast<double>(stretch.start - stretch.start % slice);
    const double end = std::min<double>(start + slice, run.head.end);
    timeline.lanes[stretch.thread].spans.push_back(
        {.start = start,
         .end = end,
         .colour = look_of(stretch.activity).colour,
         .share = (stretch.end - stretch.start) / (end - start)});
  }
  return timeline;
}

// The last thread to block has waited for no time yet, so the picture goes on past the deadlock.
void prolong_waits(const Recording& run, Timeline& timeline) {
  for (const Stretch& wait : run.unended) {
    Timeline::Span span = span_of(wait, run, "For ever");
    if (wait.activity != Activity::no_team) span.label = "for ever";
    span.start = span.end;
    span.end += std::max(1.0, span.end / 3);
    timeline.lanes[wait.thread].spans.push_back(span);
  }
}

std::string activity_split(const Recording& run) {
  struct Sum {
    Activity activity = Activity::work;
    double share = 0;
    std::map<std::string, double> by_place{};
  };
  std::array<Sum, ompclock::activities> sums;
  const double whole = static_cast<double>(run.head.end) * static_cast<double>(run.lanes());
  for (const Stretch& total : run.totals) {
    Sum& sum = sums.at(static_cast<std::size_t>(total.activity));
    const double share = static_cast<double>(total.end) / std::max(whole, 1.0);
    sum.activity = total.activity;
    sum.share += share;
    sum.by_place[where(total.activity, run.places[total.site])] += share;
  }
  std::stable_sort(sums.begin() + 1, sums.end(),
                   [](const Sum& left, const Sum& right) { return left.share > right.share; });
  std::vector<std::string> pieces;
  for (const auto& [activity, share, by_place] : sums) {
    if (share < least_share_to_name && &activity != &sums.front().activity) continue;
    pieces.push_back(fmt::format("{:.0f}% {}", 100 * share, look_of(activity).name));
    const auto most =
        std::ranges::max_element(by_place, {}, [](const auto& place) { return place.second; });
    if (most == by_place.end() || most->first.empty()) continue;
    pieces.back() += (most->second > 0.9 * share ? "" : ", above all") + most->first;
  }
  return "The threads' time: " + joined(pieces, "; ") + ".";
}

std::string ending_of(const Recording& run) {
  if (run.head.stopped == 0) return "";
  const std::string time = ticks_text(run.head.end);
  if (!run.is_deadlocked()) return "The run was stopped after " + time + ". ";
  std::map<std::string, std::vector<int>> waits;
  for (const Stretch& wait : run.unended) {
    if (wait.activity == Activity::no_team || wait.activity == Activity::serial) continue;
    waits[look_of(wait.activity).name + where(wait.activity, run.places[wait.site])].push_back(
        static_cast<int>(wait.thread));
  }
  std::vector<std::string> pieces;
  pieces.reserve(waits.size());
  for (const auto& [wait, threads] : waits) {
    pieces.push_back(threads.size() == 1 ? text("thread ", threads.front(), " is ", wait)
                                         : text("threads ", listed(threads), " are ", wait));
  }
  return text("Deadlock", " after ", time, ", so the last waits never end: ", joined(pieces, "; "),
              ". ");
}

View whole_view(const Recording& run) {
  Timeline timeline =
      run.sliced.empty() ? exact_timeline(run, 0, run.head.end) : sliced_timeline(run);
  if (run.is_deadlocked()) prolong_waits(run, timeline);
  std::string caption = ending_of(run) + activity_split(run) +
                        " Each row is a thread, on the virtual clock, which is a model. Critical "
                        "sections and contended atomics count as locks.";
  if (!run.sliced.empty()) {
    caption +=
        " The run has too many waits to keep: they are summed over slices of time, and "
        "their lines come from samples.";
  }
  if (run.lanes() < run.head.threads) {
    caption += text(" Only the first ", run.lanes(), " of ", run.head.threads, " threads count.");
  }
  return {"What each thread did", caption, with_used_colours(std::move(timeline))};
}

// It starts at the median stretch, and so where they are dense.
std::optional<View> close_up(const Recording& run) {
  if (run.exact.size() <= most_to_see) return std::nullopt;
  std::vector<std::int64_t> starts;
  starts.reserve(run.exact.size());
  for (const Stretch& stretch : run.exact) starts.push_back(stretch.start);
  std::ranges::sort(starts);
  const std::size_t first = starts.size() / 2;
  const std::int64_t start = starts[first];
  const std::int64_t end = starts[first + std::min(20 * run.lanes(), most_to_see / 2)];
  if (end == start) return std::nullopt;
  return View{"A close-up",
              text(ticks_text(end - start), " of the same run, from ", ticks_text(start),
                   " on, wait by wait."),
              with_used_colours(exact_timeline(run, start, end))};
}

}  // namespace

std::vector<View> openmp_timelines(const std::vector<Trace>& traces) {
  const auto run = read_first(traces, ompclock::trace_name, read_recording);
  if (!run) return {};
  std::vector<View> views = {whole_view(*run)};
  if (auto detail = close_up(*run)) views.push_back(std::move(*detail));
  return views;
}

}  // namespace parlabs
