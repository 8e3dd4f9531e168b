// For grader.cpp: a whole plate, its steps, and how it is cut among the ranks.
#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

#include "checks/cases.hpp"

namespace parlabs {

// Whole temperatures below 256 stay exact in a float for 8 steps, in any order of additions.
using Plate = std::vector<float>;

struct Shape {
  int rows;
  int columns;
  int grid_rows;
  int grid_columns;
  int steps;
};

// A step the other way round: each cell gives a quarter to each side. Returns the largest change.
inline double spread(Plate& plate, int columns) {
  const int cells = plate.size();
  const Plate before = std::exchange(plate, Plate(cells));
  const float* from = before.data();
  float* to = plate.data();
  for (int cell = 0; cell < cells; ++cell) {
    if (cell >= columns) to[cell - columns] += from[cell] / 4;
    if (cell < cells - columns) to[cell + columns] += from[cell] / 4;
    if (cell % columns > 0) to[cell - 1] += from[cell] / 4;
    if (cell % columns < columns - 1) to[cell + 1] += from[cell] / 4;
  }
  double largest = 0;
  for (int cell = 0; cell < cells; ++cell)
    largest = std::fmax(largest, std::fabs(to[cell] - from[cell]));
  return largest;
}

// Where a rank's patch lies on the plate.
struct Place {
  int top;
  int left;
  int rows;
  int columns;
  int plate_columns;

  std::size_t cells_with_halo() const { return (rows + 2) * (columns + 2); }
  int on_plate(int row) const { return (top + row) * plate_columns + left; }
  int in_patch(int row) const { return (row + 1) * (columns + 2) + 1; }
};

inline std::vector<Place> places_in(Shape shape) {
  std::vector<Place> places;
  int top = 0;
  for (const Doubles& band : distribute(Doubles(shape.rows), shape.rows, shape.grid_rows)) {
    int left = 0;
    for (const Doubles& piece :
         distribute(Doubles(shape.columns), shape.columns, shape.grid_columns)) {
      places.push_back({top, left, static_cast<int>(band.size()), static_cast<int>(piece.size()),
                        shape.columns});
      left += piece.size();
    }
    top += band.size();
  }
  return places;
}

inline void expect_plate(const Outcome& got, const std::vector<Place>& places,
                         const Plate& expected) {
  Plate plate(expected.size());
  for (int rank = 0; const Place& place : places) {
    const auto cells = got.result<Doubles>(0, rank);
    expect_equal(text("cells.size() on rank ", rank++), cells.size(), place.cells_with_halo());
    for (int row = 0; row < place.rows; ++row) {
      std::copy_n(&cells[place.in_patch(row)], place.columns, &plate[place.on_plate(row)]);
    }
  }
  expect_equal("the whole plate", plate, expected, places[0].plate_columns);
}

// Walks round every tile, and counts the sides that are not the plate's edge.
inline int length_of_cuts(Shape shape) {
  int outlines = 0;
  for (const Place& place : places_in(shape)) outlines += place.rows + place.columns;
  return outlines - shape.rows - shape.columns;
}

// No other grid of that many ranks may have shorter cuts.
inline void expect_grid(int rows, int columns, int ranks, const Outcome& got) {
  const auto chosen = got.result<Ints>();
  const std::string name = text("a grid of ", chosen[0], " x ", chosen[1]);
  if (chosen[0] < 1 || 1LL * chosen[0] * chosen[1] != ranks)
    wrong(text(name, " does not hold exactly ", count_of(ranks, "rank")));
  const int cuts = length_of_cuts({rows, columns, chosen[0], chosen[1], 0});
  for (int side = 1; side <= ranks; ++side) {
    if (ranks % side != 0) continue;
    const int other = length_of_cuts({rows, columns, side, ranks / side, 0});
    if (other >= cuts) continue;
    wrong(text(name, " has cuts ", cuts, " cells long, but ", side, " x ", ranks / side,
               " has only ", other, "\nIt is the tiles that should be near square, not the grid."));
  }
}

}  // namespace parlabs
