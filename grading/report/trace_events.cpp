#include "report/trace_events.hpp"

#include <algorithm>
#include <cmath>
#include <nlohmann/json.hpp>

#include "picture/shares.hpp"

namespace parlabs {
namespace {

using Json = nlohmann::ordered_json;

class Writer {
 public:
  void add(const std::string& title, const Timeline& timeline) {
    ++process_;
    nanoseconds_a_unit_ = timeline.unit > 0 ? 1e9 * timeline.unit : 1000;
    write("M", "process_name", 0, {{"args", {{"name", title}}}});
    for (int lane = 0; lane < std::ssize(timeline.lanes); ++lane) {
      write("M", "thread_name", lane, {{"args", {{"name", timeline.lanes[lane].name}}}});
      write("M", "thread_sort_index", lane, {{"args", {{"sort_index", lane}}}});
      for (const Timeline::Span& span : timeline.lanes[lane].spans) {
        if (shows(span)) write_slice(name_of(span, timeline), lane, span);
      }
    }
    for (const Timeline::Arrow& arrow : timeline.arrows) {
      const auto [lower, higher] = std::minmax(arrow.from, arrow.to);
      if (lower < 0 || higher >= std::ssize(timeline.lanes)) continue;
      if (std::isfinite(arrow.start) && std::isfinite(arrow.end)) write_flow(arrow);
    }
    first_thread_ += static_cast<int>(timeline.lanes.size()) + 1;
  }

  std::string text() const {
    return events_.empty() ? "" : R"({"displayTimeUnit":"ns","traceEvents":[)" + events_ + "\n]}\n";
  }

 private:
  static std::string name_of(const Timeline::Span& span, const Timeline& timeline) {
    if (!span.label.empty()) return span.label;
    const auto key = std::ranges::find(timeline.legend, span.colour, &ColourName::colour);
    return key == timeline.legend.end() ? "span" : key->name;
  }

  // Viewers count whole nanoseconds, and drop a slice that rounding makes overlap its neighbour.
  double nanoseconds(double time) const { return std::round(time * nanoseconds_a_unit_); }

  void write_slice(const std::string& name, int lane, const Timeline::Span& span) {
    const double start = nanoseconds(span.start);
    Json fields{{"ts", start / 1000}, {"dur", (nanoseconds(span.end) - start) / 1000}};
    if (!span.detail.empty()) fields["args"] = {{"detail", span.detail}};
    write("X", name, lane, fields);
  }

  // A flow joins two slices. An arrow may end where there is none, so each end gets an empty one.
  void write_flow(const Timeline::Arrow& arrow) {
    ++flow_;
    write_slice("from here", arrow.from, {arrow.start, arrow.start, "", 0, arrow.detail});
    write("s", "arrow", arrow.from,
          {{"cat", "arrow"}, {"id", flow_}, {"ts", nanoseconds(arrow.start) / 1000}});
    write_slice("to here", arrow.to, {arrow.end, arrow.end, "", 0, arrow.detail});
    write("f", "arrow", arrow.to,
          {{"cat", "arrow"}, {"id", flow_}, {"ts", nanoseconds(arrow.end) / 1000}, {"bp", "e"}});
  }

  void write(const char* phase, const std::string& name, int lane, const Json& fields) {
    Json event{{"ph", phase}, {"name", name}, {"pid", process_}, {"tid", first_thread_ + lane}};
    event.update(fields);
    events_ += events_.empty() ? "\n" : ",\n";
    events_ += event.dump(-1, ' ', false, Json::error_handler_t::replace);
  }

  std::string events_;
  int process_ = 0;
  int first_thread_ = 1000;  // as in Linux, no two processes or threads share a number
  long flow_ = 0;
  double nanoseconds_a_unit_ = 1;
};

}  // namespace

std::string trace_events(const std::vector<PartViews>& parts) {
  Writer writer;
  for (const PartViews& part : parts) {
    for (const View& view : part.views) {
      const auto* timeline = std::get_if<Timeline>(&view.content);
      if (timeline && !is_summary(*timeline))
        writer.add(part.part.empty() ? view.title : part.part + ": " + view.title, *timeline);
    }
  }
  return writer.text();
}

}  // namespace parlabs
