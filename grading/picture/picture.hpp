// What a picture shows, apart from how it is drawn.
#pragma once

#include <string>
#include <variant>
#include <vector>

namespace parlabs {

struct Point {
  double x;
  double y;
};

// Curves and measured points. The axes are fitted to them, and a point that is not finite, or not
// positive on a logarithmic axis, is left out.
struct Plot {
  struct Axis {
    std::string label;
    bool logarithmic = false;
  };
  enum class Style { line, dashes, dots };
  struct Series {
    std::string name;  // in the legend
    std::vector<Point> points;
    Style style = Style::line;
  };

  Axis x;
  Axis y;
  std::vector<Series> series{};
};

// What a colour means, in the legend of a Timeline or a Graph.
struct ColourName {
  int colour;  // from 0 to 6; a negative one is grey
  std::string name;
};

// What each lane does when: a pipeline's stages, say. Time runs to the right. A timeline that is
// too large to draw span by span is drawn as each colour's share of the time, and says so.
struct Timeline {
  static constexpr int waiting = -1;  // as a colour: grey
  struct Span {
    double start;
    double end;
    std::string label{};   // shown where it fits
    int colour = 0;        // equal numbers get equal colours
    std::string detail{};  // a tooltip
    double share = 1;      // in a summary, whose spans overlap: how much of this time is its own
  };
  struct Lane {
    std::string name;
    std::vector<Span> spans{};
  };

  struct Arrow {
    int from;  // lanes
    int to;
    double start;
    double end;
    std::string detail{};
  };

  std::string axis;
  std::vector<Lane> lanes{};
  std::vector<Arrow> arrows{};
  std::vector<ColourName> legend{};
  // What a time of 1 is in seconds, if anything. The axis then gets a unit that suits its length.
  double unit = 0;
};

// A network, with routes through it as arrows. A route's step that is no link is drawn in dashes,
// and one that names no node is left out.
struct Graph {
  struct Node {
    Point place;  // at any scale; y grows downwards
    std::string label;
    std::vector<std::string> notes{};  // short lines at its left or right, whichever is outside
  };
  struct Link {
    int from;
    int to;
    double bend = 0;  // how far its middle lies to the side, as a share of its length
  };
  struct Route {
    std::string name;  // in the legend
    std::vector<int> nodes;
  };
  struct Arrow {
    int from;
    int to;
    int colour = 0;
  };

  std::vector<Node> nodes{};
  std::vector<Link> links{};
  std::vector<Route> routes{};
  std::vector<Arrow> arrows{};  // which need no link
  std::vector<ColourName> legend{};
};

struct Picture {
  std::string title;
  std::variant<Plot, Timeline, Graph> content;
};

// One <svg> element, which is a whole file and can stand in a page.
std::string svg_of(const Picture& picture);

}  // namespace parlabs
