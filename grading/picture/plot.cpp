// Draws a Plot.
#include "picture/canvas.hpp"
#include "picture/scale.hpp"

namespace parlabs {
namespace {

constexpr double left = 80;
constexpr double plot_right = Canvas::width - 2 * Canvas::margin;
constexpr double bottom = 400;
constexpr std::size_t most_points = 5000;  // of a series

std::vector<Point> shown_points(const Plot& plot, const Plot::Series& series) {
  std::vector<Point> shown;
  const std::size_t stride = series.points.size() / most_points + 1;
  for (std::size_t index = 0; index < series.points.size(); index += stride) {
    const Point& point = series.points[index];
    if (Scale::shows(point.x, plot.x.logarithmic) && Scale::shows(point.y, plot.y.logarithmic)) {
      shown.push_back(point);
    }
  }
  return shown;
}

void draw_axes(const Plot& plot, const Scale& x, const Scale& y, Canvas& canvas) {
  for (const auto& [pixel, label] : x.ticks()) {
    canvas.line({{pixel, Canvas::top}, {pixel, bottom}}, {Canvas::faint});
    canvas.label({pixel, bottom + 14}, label, Canvas::Anchor::middle);
  }
  for (const auto& [pixel, label] : y.ticks()) {
    canvas.line({{left, pixel}, {plot_right, pixel}}, {Canvas::faint});
    canvas.label({left - 6, pixel}, label, Canvas::Anchor::end);
  }
  canvas.line({{left, Canvas::top}, {left, bottom}, {plot_right, bottom}}, {Canvas::ink});
  canvas.label({(left + plot_right) / 2, bottom + 34}, plot.x.label, Canvas::Anchor::middle);
  canvas.upright_label({Canvas::margin, (Canvas::top + bottom) / 2}, plot.y.label);
}

}  // namespace

double draw(const Plot& plot, Canvas& canvas) {
  std::vector<double> xs;
  std::vector<double> ys;
  for (const Plot::Series& series : plot.series) {
    for (const Point& point : shown_points(plot, series)) {
      xs.push_back(point.x);
      ys.push_back(point.y);
    }
  }
  const Scale x(xs, plot.x.logarithmic, left, plot_right);
  const Scale y(ys, plot.y.logarithmic, bottom, Canvas::top);
  draw_axes(plot, x, y, canvas);

  std::vector<Canvas::Key> keys;
  for (const Plot::Series& series : plot.series) {
    std::vector<Point> points = shown_points(plot, series);
    for (Point& point : points) point = {x(point.x), y(point.y)};
    const Pen pen{Canvas::colour(keys.size()), 2, series.style == Plot::Style::dashes};
    const bool dots = series.style == Plot::Style::dots;
    keys.push_back({series.name + (points.empty() ? " (no value to show)" : ""), pen, dots});
    if (dots) {
      for (const Point& point : points) canvas.disc(point, 4.5, pen.colour, "white");
    } else {
      canvas.line(points, pen);
    }
  }
  return canvas.legend(keys, bottom + 48);
}

}  // namespace parlabs
