// SVG shapes, in pixels from the top left, and the one look that all pictures share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "picture/picture.hpp"

namespace parlabs {

struct Pen {
  std::string_view colour;
  double width = 1;
  bool dashed = false;
};

// `bend` is as in Graph::Link.
Point middle_of_arc(Point from, Point to, double bend);

class Canvas {
 public:
  static constexpr double width = 720;
  static constexpr double margin = 20;
  static constexpr double top = 44;          // below the title
  static constexpr double letter_width = 7;  // of a label, at most, on average
  static constexpr std::string_view ink = "#222";
  static constexpr std::string_view faint = "#ddd";
  static constexpr std::string_view grey = "#999";
  enum class Anchor { start, middle, end };

  // Colours that differ for colour-blind eyes too. They repeat after seven.
  static std::string_view colour(std::size_t index);
  static std::string_view colour_or_grey(int number);

  void line(const std::vector<Point>& points, const Pen& pen);
  void arc(Point from, Point to, double bend, const Pen& pen);
  // An arc with a head, which keeps `gap` away from both ends.
  void arrow(Point from, Point to, double bend, double gap, const Pen& pen);
  void box(Point corner, double box_width, double height, std::string_view fill);
  struct Box {
    Point corner;
    double width;
    double height;
  };
  // As one shape, which takes far fewer bytes.
  void boxes(const std::vector<Box>& boxes, std::string_view fill);
  void disc(Point centre, double radius, std::string_view fill, std::string_view rim);
  // `at` is halfway up the letters.
  void label(Point at, std::string_view text, Anchor anchor, double size = 12);
  void upright_label(Point centre, std::string_view text);

  // Gives what `draw` draws a tooltip, if there is a text.
  template <class Draw>
  void with_tooltip(std::string_view text, Draw draw) {
    if (!text.empty()) open_tooltip(text);
    draw();
    if (!text.empty()) shapes_ += "</g>\n";
  }

  struct Key {
    std::string name;
    Pen pen;
    bool dot = false;
    bool box = false;
  };
  // Lays the keys that have a name out in rows from `y` down, and returns where they end.
  double legend(const std::vector<Key>& keys, double y);

  std::string svg(std::string_view title, double height) const;

 private:
  void open_tooltip(std::string_view text);

  std::string shapes_;
};

// Each draws from Canvas::top down, and returns where it ends.
double draw(const Plot& plot, Canvas& canvas);
double draw(const Timeline& timeline, Canvas& canvas);
double draw(const Graph& graph, Canvas& canvas);

}  // namespace parlabs
