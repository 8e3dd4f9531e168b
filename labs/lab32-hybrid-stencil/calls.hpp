// For grader.cpp: the cases of lab 32's functions, and their feedback.
#pragma once

#include <numeric>

#include "checks/cases.hpp"
#include "solid.hpp"

namespace parlabs {

// A solid, and how it is cut: the planes of each rank.
struct Solid {
  std::vector<int> planes;
  int rows;
  int columns;

  int ranks() const { return planes.size(); }
  Slab slab(int rank) const { return {planes[rank], rows, columns}; }
  Slab whole() const { return {std::reduce(planes.begin(), planes.end()), rows, columns}; }
  std::string name() const {
    return text("slabs of ", listed(planes), " planes of ", rows, " x ", columns);
  }
};

inline Case exchange(Random& random, const Solid& solid, double inner_seconds = 0) {
  const Floats cells = warm(random, solid.whole(), {0, solid.whole().planes});
  Case test{.label = solid.name(), .function = "exchange", .workers = solid.ranks()};
  for (int rank = 0; const Floats& own : cut(cells, solid.whole(), solid.planes)) {
    test.arguments_by_rank.push_back({own, solid.slab(rank++), inner_seconds});
  }
  test.expect = [=](const Outcome& got) {
    for (int rank = 0; const Floats& filled : cut(cells, solid.whole(), solid.planes, true)) {
      expect_cells(text("rank ", rank), got.result<Floats>(0, rank), filled, solid.slab(rank),
                   {-1, solid.planes[rank] + 1});
      ++rank;
    }
  };
  return test;
}

struct Sweep {
  Slab slab;
  Planes planes;
};

// Both arrays start warm, so that a cell that is left out shows, and so does one too many.
inline Case on_gpu(Random& random, Sweep sweep, int steps = 1) {
  const auto [slab, planes] = sweep;
  const Planes all{-1, slab.planes + 1};
  const std::vector<Floats> start = {warm(random, slab, all), warm(random, slab, all)};
  const auto expect = [start, sweep, all, steps](const Outcome& got) {
    std::vector<Floats> arrays = start;
    for (int step = 0; step < steps; ++step) {
      spread(arrays[step % 2], arrays[1 - step % 2], sweep.slab, sweep.planes);
    }
    expect_cells("`to`", got.result<Floats>(steps % 2), arrays[steps % 2], sweep.slab, all);
  };
  return {.label = text(slab.planes, " x ", slab.rows, " x ", slab.columns, " cells, planes = {",
                        planes.first, ", ", planes.last, "}"),
          .function = "launch_sweep",
          .arguments = {start[0], start[1], slab, planes},
          .expect = expect};
}

inline Case on_threads(Random& random, Sweep sweep, int steps, int threads) {
  Case test = on_gpu(random, sweep, steps);
  test.label += text(", ", count_of(steps, "step"), ", ", count_of(threads, "thread"));
  test.function = "sweep";
  test.workers = threads;
  test.arguments.emplace_back(steps);
  return test;
}

// Each GPU gets some of the middle planes of its slab.
inline Case whole(const Solid& solid, Floats cells, int steps, int threads) {
  const Slab all = solid.whole();
  Case test{
      .label = text(solid.name(), ", ", count_of(steps, "step"), ", ", count_of(threads, "thread")),
      .function = "heat",
      .workers = solid.ranks()};
  const auto gpu_planes = [](int planes) { return Planes{planes / 3, planes - 1 - planes / 8}; };
  double gpu_cells = 0;
  for (int rank = 0; const Floats& own : cut(cells, all, solid.planes)) {
    const Planes gpu = gpu_planes(solid.planes[rank]);
    gpu_cells += (gpu.last - gpu.first) * solid.rows * solid.columns * steps;
    test.arguments_by_rank.push_back({own, solid.slab(rank++), gpu, steps, threads});
  }
  for (int step = 0; step < steps; ++step) spread(cells, cells, all, {0, all.planes});
  test.expect = [=](const Outcome& got) {
    for (int rank = 0; const Floats& own : cut(cells, all, solid.planes)) {
      const Planes gpu = gpu_planes(solid.planes[rank]);
      expect_cells(text("rank ", rank), got.result<Floats>(0, rank), own, solid.slab(rank),
                   {0, solid.planes[rank]},
                   text(" Its on_gpu is {", gpu.first, ", ", gpu.last,
                        "}.\nThis program runs your other three files too. If one of their parts "
                        "fails, mend that first."));
      ++rank;
    }
    if (got.total("global_store_sectors") * 8 < gpu_cells) {
      wrong(
          "the cells are right, but no kernel wrote the GPU's planes\nStep them with "
          "launch_sweep.");
    }
    if (steps > 0 && threads > 1 && got.largest("team") < 2) {
      wrong(
          "the cells are right, but no team ran sweep\nCall it inside a parallel region, on every "
          "thread.");
    }
  };
  return test;
}

}  // namespace parlabs
