#include "picture/canvas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "report/markup.hpp"

namespace parlabs {
namespace {

std::string stroke(const Pen& pen) {
  return fmt::format(R"(fill="none" stroke="{}" stroke-width="{}"{})", pen.colour, pen.width,
                     pen.dashed ? R"( stroke-dasharray="6 4")" : "");
}

// A quadratic curve's middle lies halfway to this point.
Point control_point(Point from, Point to, double bend) {
  return middle_of_arc(from, to, 2 * bend);
}

Point towards(Point from, Point to, double distance) {
  const double length = std::hypot(to.x - from.x, to.y - from.y);
  if (length == 0) return from;
  return {from.x + (to.x - from.x) * distance / length,
          from.y + (to.y - from.y) * distance / length};
}

std::string curve(Point from, Point control, Point to, const Pen& pen) {
  return fmt::format("<path d=\"M{:.1f},{:.1f}Q{:.1f},{:.1f} {:.1f},{:.1f}\" {}/>\n", from.x,
                     from.y, control.x, control.y, to.x, to.y, stroke(pen));
}

}  // namespace

Point middle_of_arc(Point from, Point to, double bend) {
  return {(from.x + to.x) / 2 + bend * (to.y - from.y),
          (from.y + to.y) / 2 - bend * (to.x - from.x)};
}

std::string_view Canvas::colour(std::size_t index) {
  // Okabe and Ito's palette.
  constexpr std::array<std::string_view, 7> palette = {"#0072b2", "#d55e00", "#009e73", "#cc79a7",
                                                       "#e69f00", "#56b4e9", "#f0e442"};
  return palette.at(index % palette.size());
}

std::string_view Canvas::colour_or_grey(int number) {
  return number < 0 ? grey : colour(number);
}

void Canvas::line(const std::vector<Point>& points, const Pen& pen) {
  shapes_ += "<polyline points=\"";
  for (const Point& point : points) shapes_ += fmt::format("{:.1f},{:.1f} ", point.x, point.y);
  shapes_ += fmt::format("\" {}/>\n", stroke(pen));
}

void Canvas::arc(Point from, Point to, double bend, const Pen& pen) {
  shapes_ += curve(from, control_point(from, to, bend), to, pen);
}

void Canvas::arrow(Point from, Point to, double bend, double gap, const Pen& pen) {
  const double head =
      std::min({10.0, 2 + 4 * pen.width, std::hypot(to.x - from.x, to.y - from.y) / 4});
  const Point control = control_point(from, to, bend);
  const Point tip = towards(to, control, gap);
  const Point neck = towards(to, control, gap + head);
  const Point side{(tip.y - neck.y) / 2, (neck.x - tip.x) / 2};
  shapes_ += curve(towards(from, control, gap), control, neck, pen);
  shapes_ += fmt::format(
      "<polygon points=\"{:.1f},{:.1f} {:.1f},{:.1f} {:.1f},{:.1f}\" fill=\"{}\"/>\n", tip.x, tip.y,
      neck.x + side.x, neck.y + side.y, neck.x - side.x, neck.y - side.y, pen.colour);
}

void Canvas::box(Point corner, double box_width, double height, std::string_view fill) {
  shapes_ += fmt::format(
      "<rect x=\"{:.1f}\" y=\"{:.1f}\" width=\"{:.1f}\" height=\"{:.1f}\" fill=\"{}\" "
      "fill-opacity=\".55\"/>\n",
      corner.x, corner.y, box_width, height, fill);
}

void Canvas::boxes(const std::vector<Box>& boxes, std::string_view fill) {
  if (boxes.empty()) return;
  shapes_ += "<path d=\"";
  for (const Box& box : boxes) {
    shapes_ += fmt::format("M{0:g},{1:g}h{2:g}v{3:g}h-{2:g}z", box.corner.x, box.corner.y,
                           box.width, box.height);
  }
  shapes_ += fmt::format("\" fill=\"{}\" fill-opacity=\".55\"/>\n", fill);
}

void Canvas::open_tooltip(std::string_view text) {
  shapes_ += "<g><title>" + html_text(text) + "</title>";
}

void Canvas::disc(Point centre, double radius, std::string_view fill, std::string_view rim) {
  shapes_ +=
      fmt::format("<circle cx=\"{:.1f}\" cy=\"{:.1f}\" r=\"{:.1f}\" fill=\"{}\" stroke=\"{}\"/>\n",
                  centre.x, centre.y, radius, fill, rim);
}

void Canvas::label(Point at, std::string_view text, Anchor anchor, double size) {
  constexpr std::array anchors = {"start", "middle", "end"};
  shapes_ += fmt::format(
      "<text x=\"{:.1f}\" y=\"{:.1f}\" text-anchor=\"{}\" font-size=\"{:.1f}\">{}</text>\n", at.x,
      at.y + 0.35 * size, anchors.at(static_cast<std::size_t>(anchor)), size, html_text(text));
}

void Canvas::upright_label(Point centre, std::string_view text) {
  shapes_ += fmt::format("<g transform=\"rotate(-90 {:.1f} {:.1f})\">", centre.x, centre.y);
  label(centre, text, Anchor::middle);
  shapes_ += "</g>\n";
}

double Canvas::legend(const std::vector<Key>& keys, double y) {
  constexpr double row = 20;
  constexpr double sample = 26;
  double x = width;
  for (const Key& key : keys) {
    if (key.name.empty()) continue;
    const double needed = sample + margin + letter_width * static_cast<double>(key.name.size());
    if (x + needed > width) {
      x = margin;
      y += row;
    }
    const double middle = y - row / 2;
    if (key.dot) {
      disc({x + sample / 2, middle}, 4.5, key.pen.colour, "white");
    } else if (key.box) {
      box({x, middle - 6}, sample, 12, key.pen.colour);
    } else {
      line({{x, middle}, {x + sample, middle}}, key.pen);
    }
    label({x + sample + 6, middle}, key.name, Anchor::start);
    x += needed;
  }
  return y;
}

std::string Canvas::svg(std::string_view title, double height) const {
  return fmt::format(
      R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1:.0f}" viewBox="0 0 {0} {1:.0f}" role="img" font-family="sans-serif" fill="{2}">
<title>{3}</title>
<rect width="100%" height="100%" fill="white"/>
<text x="{4}" y="26" font-size="15" font-weight="bold">{3}</text>
{5}</svg>
)",
      width, height, ink, html_text(title), margin, shapes_);
}

std::string svg_of(const Picture& picture) {
  Canvas canvas;
  const double end =
      std::visit([&](const auto& content) { return draw(content, canvas); }, picture.content);
  return canvas.svg(picture.title, end + Canvas::margin / 2);
}

}  // namespace parlabs
