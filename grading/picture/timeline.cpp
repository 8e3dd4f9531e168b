// Draws a Timeline.
#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "picture/canvas.hpp"
#include "picture/scale.hpp"
#include "picture/shares.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

constexpr double right = Canvas::width - 2 * Canvas::margin;
constexpr std::size_t longest_name = 32;
constexpr std::size_t longest_detail = 200;
constexpr std::size_t most_rows_of_shares = 32;
constexpr int slice_width = 4;

// One lane, or several neighbours that are drawn as one.
struct Row {
  std::string name;
  std::span<const Timeline::Lane> lanes;
};

// "rank 4" and "rank 7" give "rank 4 to 7".
std::string name_of(std::span<const Timeline::Lane> lanes) {
  const std::string& first = lanes.front().name;
  const std::string& last = lanes.back().name;
  if (lanes.size() == 1) return first;
  const std::size_t stem = first.rfind(' ') + 1;
  return first + " to " + (last.starts_with(first.substr(0, stem)) ? last.substr(stem) : last);
}

// The first lane keeps a row to itself, since it often has a job of its own.
std::vector<Row> rows_of(std::span<const Timeline::Lane> lanes, std::size_t lanes_a_row) {
  std::vector<Row> rows;
  for (std::size_t first = 0; first < lanes.size(); first += rows.back().lanes.size()) {
    const std::size_t count = first == 0 ? 1 : lanes_a_row - first % lanes_a_row;
    const auto group = lanes.subspan(first, std::min(count, lanes.size() - first));
    rows.push_back({shortened(name_of(group), longest_name), group});
  }
  return rows;
}

struct Extent {
  double start = 0;
  double end = 0;
};

Extent extent_of(const Timeline& timeline) {
  Extent extent;
  for (const Timeline::Lane& lane : timeline.lanes) {
    for (const Timeline::Span& span : lane.spans) {
      if (!shows(span)) continue;
      extent = {std::min(extent.start, span.start), std::max(extent.end, span.end)};
    }
  }
  return extent;
}

struct Unit {
  std::string axis;
  double factor = 1;  // from the timeline's times to the numbers on the axis
};

Unit unit_for(const Timeline& timeline, double end) {
  if (timeline.unit <= 0) return {timeline.axis};
  constexpr std::array names = {"s", "ms", "µs", "ns"};
  std::size_t name = 0;
  double factor = timeline.unit;
  for (; name + 1 < names.size() && factor * end < 2; ++name) factor *= 1000;
  return {fmt::format("{} ({})", timeline.axis, names[name]), factor};
}

// Where times and rows lie.
struct Frame {
  Scale scale;
  double factor;
  double left;
  double row_height;

  double x(double time) const { return scale(factor * time); }
  double middle(std::size_t row) const {
    return Canvas::top + row_height * (static_cast<double>(row) + 0.5);
  }
  double bar_height() const { return row_height - (row_height > 16 ? 4 : 2); }
};

void draw_span(const Timeline::Span& span, const Frame& frame, double y, Canvas& canvas) {
  constexpr double letters = 11;
  const double start = frame.x(span.start);
  const double length = frame.x(span.end) - start;
  canvas.with_tooltip(shortened(span.detail, longest_detail), [&] {
    canvas.box({start, y - frame.bar_height() / 2}, length > 4 ? length - 1 : length,
               frame.bar_height(), Canvas::colour_or_grey(span.colour));
    if (!span.label.empty() &&
        Canvas::letter_width * static_cast<double>(span.label.size()) < length) {
      canvas.label({start + length / 2, y}, span.label, Canvas::Anchor::middle, letters);
    }
  });
}

// Stacks the colours in each slice, from the bottom up.
void draw_shares(const Row& row, const Frame& frame, const Extent& extent, double y,
                 Canvas& canvas) {
  const double left = std::round(frame.x(extent.start));
  const int slices = std::max(1L, std::lround((frame.x(extent.end) - left) / slice_width));
  std::array<std::vector<Canvas::Box>, std::tuple_size_v<Shares>> boxes;
  double x = left;
  for (const Shares& shares : shares_of(row.lanes, extent.start, extent.end, slices)) {
    const auto level = [&](double sum) {
      return std::round(2 * (y + frame.bar_height() * (0.5 - sum))) / 2;
    };
    double sum = 0;
    for (std::size_t colour = 0; colour < shares.size(); ++colour) {
      const double bottom = level(sum);
      const double top = level(sum += shares[colour]);
      if (top == bottom) continue;
      Canvas::Box* last = boxes[colour].empty() ? nullptr : &boxes[colour].back();
      if (last && last->corner.x + last->width == x && last->corner.y == top &&
          last->height == bottom - top) {
        last->width += slice_width;
      } else {
        boxes[colour].push_back({{x, top}, slice_width, bottom - top});
      }
    }
    x += slice_width;
  }
  for (std::size_t colour = 0; colour < boxes.size(); ++colour) {
    canvas.boxes(boxes[colour], colour + 1 == boxes.size() ? Canvas::grey : Canvas::colour(colour));
  }
}

void draw_arrows(const Timeline& timeline, const Frame& frame, const Extent& extent,
                 Canvas& canvas) {
  const auto has_place = [&](int lane, double time) {
    return lane >= 0 && lane < std::ssize(timeline.lanes) && time >= extent.start &&
           time <= extent.end;
  };
  const Pen pen{Canvas::ink, timeline.arrows.size() > 100 ? 0.5 : 1};
  for (const Timeline::Arrow& arrow : timeline.arrows) {
    if (!has_place(arrow.from, arrow.start) || !has_place(arrow.to, arrow.end)) continue;
    canvas.with_tooltip(shortened(arrow.detail, longest_detail), [&] {
      canvas.arrow({frame.x(arrow.start), frame.middle(arrow.from)},
                   {frame.x(arrow.end), frame.middle(arrow.to)}, 0, 0, pen);
    });
  }
}

// Returns where it ends.
double draw_axis(const std::string& name, const Frame& frame, std::size_t rows, Canvas& canvas) {
  const double bottom = frame.middle(rows) - frame.row_height / 2;
  for (const auto& [pixel, label] : frame.scale.ticks()) {
    canvas.line({{pixel, Canvas::top}, {pixel, bottom}}, {Canvas::faint});
    canvas.label({pixel, bottom + 14}, label, Canvas::Anchor::middle);
  }
  canvas.label({(frame.left + right) / 2, bottom + 34}, name, Canvas::Anchor::middle);
  return bottom + 46;
}

double draw_legend(const Timeline& timeline, const std::vector<std::string>& remarks, double y,
                   Canvas& canvas) {
  std::vector<Canvas::Key> keys;
  keys.reserve(timeline.legend.size());
  for (const auto& [colour, name] : timeline.legend) {
    keys.push_back({.name = name, .pen = {Canvas::colour_or_grey(colour)}, .box = true});
  }
  y = canvas.legend(keys, y);
  for (const std::string& remark : remarks) {
    canvas.label({Canvas::margin, y + 10}, remark, Canvas::Anchor::start);
    y += 18;
  }
  return y;
}

}  // namespace

double draw(const Timeline& timeline, Canvas& canvas) {
  const Extent extent = extent_of(timeline);
  const std::size_t lanes = timeline.lanes.size();
  const bool in_brief = is_drawn_in_brief(timeline);
  const std::size_t lanes_a_row = in_brief && lanes > most_rows_of_shares + 1
                                      ? std::bit_ceil((lanes - 1) / most_rows_of_shares + 1)
                                      : 1;
  const std::vector<Row> rows = rows_of(timeline.lanes, lanes_a_row);
  std::size_t letters = 0;
  for (const Row& row : rows) letters = std::max(letters, row.name.size());
  const double left = Canvas::margin + Canvas::letter_width * static_cast<double>(letters) + 8;
  const auto [axis, factor] = unit_for(timeline, extent.end);
  const Frame frame{Scale({factor * extent.start, factor * extent.end}, false, left, right), factor,
                    left, std::clamp(std::floor(640.0 / (rows.size() + 1)), 13.0, 24.0)};

  const double bottom = draw_axis(axis, frame, rows.size(), canvas);
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const double y = frame.middle(row);
    canvas.label({left - 8, y}, rows[row].name, Canvas::Anchor::end);
    if (in_brief && extent.end > extent.start) {
      draw_shares(rows[row], frame, extent, y, canvas);
      continue;
    }
    for (const Timeline::Span& span : rows[row].lanes.front().spans) {
      if (shows(span)) draw_span(span, frame, y, canvas);
    }
  }
  std::vector<std::string> remarks;
  if (in_brief) {
    remarks.emplace_back("In brief: the height of a colour is its share of the row's time there.");
  }
  if (is_drawn_in_full(timeline)) {
    draw_arrows(timeline, frame, extent, canvas);
  } else if (!timeline.arrows.empty()) {
    remarks.push_back(fmt::format("The {} arrows are left out.", timeline.arrows.size()));
  }
  return draw_legend(timeline, remarks, bottom, canvas);
}

}  // namespace parlabs
