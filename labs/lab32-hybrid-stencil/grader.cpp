// What lab 32 asks for.
#include <numeric>

#include "solid.hpp"

namespace parlabs {
namespace {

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

Case exchange(Random& random, const Solid& solid, double inner_seconds = 0) {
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
Case on_gpu(Random& random, Sweep sweep, int steps = 1) {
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

Case on_threads(Random& random, Sweep sweep, int steps, int threads) {
  Case test = on_gpu(random, sweep, steps);
  test.label += text(", ", count_of(steps, "step"), ", ", count_of(threads, "thread"));
  test.function = "sweep";
  test.workers = threads;
  test.arguments.emplace_back(steps);
  return test;
}

// Each GPU gets some of the middle planes of its slab.
Case whole(const Solid& solid, Floats cells, int steps, int threads) {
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

constexpr Sweep sweeps[] = {{{1, 1, 1}, {0, 1}},    {{2, 3, 4}, {0, 2}},   {{5, 2, 3}, {1, 4}},
                            {{3, 2, 2}, {2, 2}},    {{4, 19, 37}, {3, 4}}, {{70, 1, 2}, {1, 70}},
                            {{1, 1100, 1}, {0, 1}}, {{1, 1, 1100}, {0, 1}}};

void specify_halo(Spec& spec) {
  for (const Solid& solid : {Solid{{1, 1}, 1, 1},
                             {{2}, 2, 2},
                             {{2, 3, 2}, 2, 3},
                             {{1, 4, 1, 1, 2}, 4, 1},
                             {{2, 1, 3}, 130, 131}}) {
    spec.check(exchange(spec.random, solid));
  }
  constexpr double inner_seconds = 4 * 32 * 32 * 5e-9;
  const Timed run = spec.time(exchange(spec.random, {std::vector(16, 6), 32, 32}, inner_seconds));
  spec.measure("overlap", run.largest("virtual_seconds") / inner_seconds);
}

void specify_sweep(Spec& spec) {
  for (int index = 0; const Sweep sweep : sweeps)
    spec.check(on_threads(spec.random, sweep, 1, 1 + index++ % 5));
  for (const int threads : {2, 7})
    spec.check(on_threads(spec.random, {{3, 9, 5}, {0, 3}}, 3, threads));
  constexpr Sweep thin{{2, 256, 256}, {0, 2}};
  spec.speedup(on_threads(spec.random, thin, 2, 1), on_threads(spec.random, thin, 2, spec.team),
               2 * 2 * 256 * 256);
}

void specify_kernel(Spec& spec) {
  for (const Sweep sweep : sweeps) spec.check(on_gpu(spec.random, sweep));
  constexpr double cells = 12 * 64 * 96;
  const Timed run = spec.time(on_gpu(spec.random, {{12, 64, 96}, {0, 12}}));
  spec.measure("sectors", run.total("global_load_sectors") / cells);
  spec.measure("busiest", run.largest("busiest_block_words") / run.total("words"));
  spec.measure("host", run.total("bytes_to_host") / sizeof(float) / cells);
}

void specify_whole(Spec& spec) {
  const auto check = [&](const Solid& solid, int steps, int threads) {
    spec.check(
        whole(solid, warm(spec.random, solid.whole(), {0, solid.whole().planes}), steps, threads));
  };
  check({{3}, 1, 2}, 1, 2);
  check({{6}, 2, 3}, 2, 3);
  check({{3, 4}, 2, 2}, 1, 1);
  check({{3, 8, 5}, 5, 3}, 3, 4);
  check({{4, 7, 3}, 2, 9}, 4, 3);
  const Solid bar{{8, 8, 8}, 9, 9};
  const Floats start = warm(spec.random, bar.whole(), {8, 14});
  std::map<int, Added> runs;
  for (const int steps : {0, 3, 8, 16})
    runs.emplace(steps, spec.check(whole(bar, start, steps, 2)));
  spec.draw("profile", [=] {
    Plot plot{{"plane of the bar; a rank has 8"}, {"mean temperature"}};
    for (const auto& [steps, run] : runs) {
      plot.series.push_back({"after " + count_of(steps, "step"), profile(run, bar.slab(0))});
    }
    return Picture{"Your heat, along a bar on three ranks", plot};
  });
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["halo"] = parlabs::specify_halo;
  parts["sweep"] = parlabs::specify_sweep;
  parts["kernel"] = parlabs::specify_kernel;
  parts["whole"] = parlabs::specify_whole;
}
