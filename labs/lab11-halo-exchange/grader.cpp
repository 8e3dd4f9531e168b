// What lab 11 asks for.
#include <algorithm>
#include <tuple>

#include "checks/cases.hpp"
#include "oracles.hpp"

namespace parlabs {
namespace {

constexpr double cell_seconds = 5e-9;

// Each rank gets its patch of `plate`, and then the arguments in `rest`.
Case call(const std::string& function, Shape shape, const Plate& plate, const Values& rest) {
  Case test{.label = "", .function = function, .workers = shape.grid_rows * shape.grid_columns};
  for (const Place& place : places_in(shape)) {
    Doubles cells(place.cells_with_halo());
    for (int row = 0; row < place.rows; ++row) {
      std::copy_n(&plate[place.on_plate(row)], place.columns, &cells[place.in_patch(row)]);
    }
    Values arguments = {place.rows, place.columns, cells, cell_seconds};
    arguments.insert(arguments.end(), rest.begin(), rest.end());
    test.arguments_by_rank.push_back(arguments);
  }
  return test;
}

Plate hot_plate(Random& random, Shape shape) {
  const std::vector<int> degrees = random.integers(shape.rows * shape.columns, 1, 99);
  return {degrees.begin(), degrees.end()};
}

// The tolerance is such that the plate settles in shape.steps, or sooner if two steps tie.
Case strips_with(Random& random, Shape shape, bool at_the_tolerance) {
  const Plate start = hot_plate(random, shape);
  Plate settled = start;
  Plate plate = start;
  int steps = 0;
  double least_change = 100;
  for (int step = 1; step <= shape.steps; ++step) {
    const double change = spread(plate, shape.columns);
    if (change < least_change)
      std::tie(steps, least_change, settled) = std::tie(step, change, plate);
  }
  // A single step gets room to spare, so that a wrong halo shows as wrong cells.
  const double with_room = steps == 1 ? 999 : least_change + 1e-9;
  const double tolerance = at_the_tolerance ? least_change : with_room;
  Case test = call("settle_strip", shape, start, {shape.rows, tolerance, 0});
  test.label = text(shape.rows, " x ", shape.columns, " cells, ", count_of(test.workers, "strip"),
                    ", ", count_of(steps, "step"), " to settle");
  if (shape.rows < test.workers) test.label += text("; ranks from ", shape.rows, " have no rows");
  if (at_the_tolerance) test.label += "; the last change equals the tolerance";
  test.expect = [=](const Outcome& got) {
    for (int rank = 0; rank < shape.grid_rows; ++rank) {
      if (got.result<int>(1, rank) == steps) continue;
      wrong(
          text("rank ", rank, " returned ", got.result<int>(1, rank), ", expected ", steps,
               "\nAll ranks count the same steps, each after a fresh exchange, up to the first in "
               "which the largest change on any rank is at most the tolerance."));
    }
    expect_plate(got, places_in(shape), settled);
  };
  return test;
}

Case strips(Random& random, Shape shape) {
  return strips_with(random, shape, false);
}

Case tiles(Random& random, Shape shape) {
  Plate plate = hot_plate(random, shape);
  Case test = call("heat_tile", shape, plate, {shape.grid_rows, shape.grid_columns, shape.steps});
  test.label = text(shape.rows, " x ", shape.columns, " cells, ", shape.grid_rows, " x ",
                    shape.grid_columns, " ranks, ", count_of(shape.steps, "step"));
  for (int step = 0; step < shape.steps; ++step) spread(plate, shape.columns);
  test.expect = [=](const Outcome& got) { expect_plate(got, places_in(shape), plate); };
  return test;
}

Case grid(int rows, int columns, int ranks) {
  return {.label = text("choose_grid(", rows, ", ", columns, ", ", ranks, ")"),
          .function = "choose_grid",
          .arguments = {rows, columns, ranks},
          .expect = [=](const Outcome& got) { expect_grid(rows, columns, ranks, got); }};
}

// The speedup is over relax alone on one rank, so no slow code can raise it.
void time_heat(Spec& spec, Case (*make)(Random&, Shape), Shape shape, int halo_cells) {
  const Timed run = spec.time(make(spec.random, shape));
  const double alone = cell_seconds * shape.rows * shape.columns * shape.steps;
  spec.measure("speedup", alone / run.largest("virtual_seconds"));
  spec.measure("halos", run.largest("bytes") / (shape.steps * halo_cells * sizeof(double)));
}

// One step shows the exchange by itself, so those cases come first.
constexpr Shape strip_shapes[] = {{2, 2, 1, 1, 1},  {4, 2, 2, 1, 1},    {3, 3, 3, 1, 1},
                                  {7, 1, 3, 1, 1},  {2, 3, 4, 1, 1},    {3, 3, 1, 1, 4},
                                  {4, 2, 2, 1, 3},  {9, 4, 4, 1, 5},    {3, 5, 7, 1, 4},
                                  {19, 7, 8, 1, 8}, {11, 9001, 5, 1, 2}};
constexpr Shape tile_shapes[] = {{2, 2, 1, 1, 1}, {4, 2, 2, 1, 1},  {2, 4, 1, 2, 1},
                                 {2, 2, 2, 2, 1}, {4, 6, 2, 2, 1},  {5, 7, 2, 3, 1},
                                 {7, 5, 3, 2, 1}, {4, 4, 2, 2, 0},  {3, 6, 1, 5, 4},
                                 {3, 3, 3, 3, 3}, {11, 8, 4, 2, 8}, {10, 14, 3, 3, 5}};

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  parts["strips"] = [](Spec& spec) {
    for (const Shape shape : strip_shapes) spec.check(strips(spec.random, shape));
    spec.check(strips_with(spec.random, {4, 2, 2, 1, 3}, true));
    time_heat(spec, strips, {512, 512, 64, 1, 8}, 2 * 512);
  };
  parts["tiles"] = [](Spec& spec) {
    for (const Shape shape : tile_shapes) spec.check(tiles(spec.random, shape));
    spec.check(grid(4, 3, 2));  // near ties, which a division of ints loses
    spec.check(grid(3, 4, 2));
    for (const int ranks : {1, 4, 6, 7, 12, 64}) {
      const int side = spec.random.integer(64, 99);
      for (const int stretch : {1, 5}) {
        spec.check(grid(side * stretch, side, ranks));
        spec.check(grid(side, side * stretch * 3, ranks));
      }
    }
    // A long grid of ranks, in which a chain of waits is long too.
    time_heat(spec, tiles, {128, 2048, 2, 32, 3}, 4 * 64);
  };
}
