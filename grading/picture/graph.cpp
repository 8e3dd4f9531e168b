// Draws a Graph.
#include <algorithm>
#include <cmath>
#include <map>
#include <optional>

#include "picture/canvas.hpp"
#include "picture/scale.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

constexpr double rim = 44;  // around the nodes' centres, for the nodes and for links that bend
constexpr double rim_with_notes = 270;
constexpr double note_height = 15;
constexpr std::size_t longest_note = 36;
constexpr double most_height = 440;
constexpr double widest_pitch = 130;  // between the two nearest nodes
constexpr std::size_t most_drawn_nodes = 1024;
constexpr std::size_t most_steps = 4096;  // of a route

struct Layout {
  std::vector<Point> centres;
  double radius = 16;
  double bottom = Canvas::top;
};

double nearest_distance(const std::vector<Graph::Node>& nodes) {
  double nearest = INFINITY;
  for (const Graph::Node& one : nodes) {
    for (const Graph::Node& other : nodes) {
      const double distance = std::hypot(one.place.x - other.place.x, one.place.y - other.place.y);
      if (distance > 0) nearest = std::min(nearest, distance);
    }
  }
  return std::isinf(nearest) ? 1 : nearest;
}

// As large as fits, with the same scale both ways.
Layout layout_of(const Graph& graph) {
  if (graph.nodes.empty()) return {};
  if (graph.nodes.size() > most_drawn_nodes)
    throw Fault("a graph has at most " + std::to_string(most_drawn_nodes) + " nodes");
  Point low = graph.nodes.front().place;
  Point high = low;
  const auto take_in = [&](Point place) {
    low = {std::min(low.x, place.x), std::min(low.y, place.y)};
    high = {std::max(high.x, place.x), std::max(high.y, place.y)};
  };
  double side = rim;
  double above = rim / 2;
  for (const auto& [place, label, notes] : graph.nodes) {
    if (!notes.empty()) side = rim_with_notes;
    above = std::max(above, note_height * static_cast<double>(notes.size()) / 2);
    if (!Scale::shows(place.x, false) || !Scale::shows(place.y, false)) {
      throw Fault("the node " + label + " has no place");
    }
    take_in(place);
  }
  for (const Graph::Link& link : graph.links) {
    take_in(
        middle_of_arc(graph.nodes.at(link.from).place, graph.nodes.at(link.to).place, link.bend));
  }
  const double nearest = nearest_distance(graph.nodes);
  const double zoom = 1 / std::max({(high.x - low.x) / (Canvas::width - 2 * side),
                                    (high.y - low.y) / most_height, nearest / widest_pitch});
  const double left = (Canvas::width - zoom * (high.x - low.x)) / 2;
  const double top = Canvas::top + above;
  Layout layout{
      {}, std::clamp(0.36 * zoom * nearest, 2.0, 17.0), top + zoom * (high.y - low.y) + above};
  for (const auto& [place, label, notes] : graph.nodes) {
    layout.centres.push_back({left + zoom * (place.x - low.x), top + zoom * (place.y - low.y)});
  }
  return layout;
}

// The bend of the link between two nodes, seen from the first, if there is a link.
std::optional<double> bend_between(const Graph& graph, int from, int to) {
  for (const Graph::Link& link : graph.links) {
    if (link.from == from && link.to == to) return link.bend;
    if (link.from == to && link.to == from) return -link.bend;
  }
  return std::nullopt;
}

void draw_notes(const std::vector<std::string>& notes, Point centre, double radius,
                Canvas& canvas) {
  const bool left = centre.x < Canvas::width / 2 - 1;
  Point at{centre.x + (left ? -1 : 1) * (radius + 10),
           centre.y - note_height * (static_cast<double>(notes.size()) - 1) / 2};
  for (const std::string& note : notes) {
    canvas.with_tooltip(note.size() > longest_note ? note : "", [&] {
      canvas.label(at, shortened(note, longest_note),
                   left ? Canvas::Anchor::end : Canvas::Anchor::start);
    });
    at.y += note_height;
  }
}

void draw_arrow(const Graph::Arrow& arrow, const Layout& layout, Canvas& canvas) {
  const Pen pen{Canvas::colour_or_grey(arrow.colour), arrow.colour < 0 ? 1.5 : 2.5};
  const Point from = layout.centres.at(arrow.from);
  if (arrow.from != arrow.to) {
    return canvas.arrow(from, layout.centres.at(arrow.to), 0.1, layout.radius, pen);
  }
  const double side = 0.7 * layout.radius;
  const Point apex{from.x, from.y - layout.radius - 16};
  canvas.arc({from.x - side, from.y - side}, apex, 0.3, pen);
  canvas.arrow(apex, {from.x + side, from.y - side}, 0.3, 0, pen);
}

}  // namespace

double draw(const Graph& graph, Canvas& canvas) {
  const Layout layout = layout_of(graph);
  const auto& [centres, radius, bottom] = layout;
  for (const Graph::Link& link : graph.links) {
    canvas.arc(centres[link.from], centres[link.to], link.bend, {Canvas::grey});
  }
  std::vector<Canvas::Key> keys;
  std::map<std::pair<int, int>, int> uses;
  for (const auto& [name, nodes] : graph.routes) {
    const Pen pen{Canvas::colour(keys.size()), 2.5};
    keys.push_back({name, pen});
    for (std::size_t step = 1; step < std::min(nodes.size(), most_steps); ++step) {
      const int from = nodes[step - 1];
      const int to = nodes[step];
      const auto [lower, higher] = std::minmax(from, to);
      if (lower < 0 || higher >= std::ssize(centres) || from == to) continue;
      const std::optional<double> bend = bend_between(graph, from, to);
      // Steps that share a link fan out to alternate sides, so that each can be seen.
      const int earlier = uses[{lower, higher}]++ % 7 + (bend ? 0 : 1);
      const int place = (earlier + 1) / 2 * (earlier % 2 == (from < to ? 1 : 0) ? 1 : -1);
      canvas.arrow(centres[from], centres[to], bend.value_or(0) + 0.1 * place, radius,
                   {pen.colour, pen.width, !bend});
    }
  }
  for (const Graph::Arrow& arrow : graph.arrows) draw_arrow(arrow, layout, canvas);
  for (const auto& [colour, name] : graph.legend) {
    keys.push_back({name, {Canvas::colour_or_grey(colour), 2.5}});
  }
  for (std::size_t node = 0; node < centres.size(); ++node) {
    const std::string& label = graph.nodes[node].label;
    canvas.disc(centres[node], radius, "white", Canvas::ink);
    const double fitting = 2.8 * radius / std::max(2.0, static_cast<double>(label.size()));
    canvas.label(centres[node], label, Canvas::Anchor::middle, std::min(12.0, fitting));
    draw_notes(graph.nodes[node].notes, centres[node], radius, canvas);
  }
  return canvas.legend(keys, bottom + 8);
}

}  // namespace parlabs
