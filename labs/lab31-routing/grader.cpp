// What lab 31 asks for. Routes and embeddings are judged by their properties, times by simulation.
#include "checks/cases.hpp"
#include "checks/worst.hpp"
#include "drawings.hpp"
#include "oracles.hpp"

namespace parlabs {
namespace {

void specify_routes(Spec& spec) {
  const auto from = [&](int low, int high) { return spec.random.integer(low, high); };
  const auto xy = [&](int rows, int columns, int start, int goal) {
    const Case test{text("xy_route, columns = ", columns), "xy_route", 1, {columns}};
    return spec.check(route(lattice(rows, columns, false), test, start, goal,
                            "Finish the way along the row before you start on the column."));
  };
  const auto ecube = [&](int dimensions, int start, int goal) {
    return spec.check(route(cube(dimensions), {"ecube_route", "ecube_route"}, start, goal,
                            "Cross the dimensions from the lowest bit to the highest."));
  };
  for (int pair = 0; pair < 6 * 6; ++pair) xy(2, 3, pair / 6, pair % 6);
  xy(4, 1, 3, 0);
  const Added east = xy(4, 6, 7, 22);
  const Added west = xy(4, 6, 22, 7);
  for (int i = 0; i < 8; ++i) {
    const int columns = from(2, 32);
    xy(32, columns, from(0, 32 * columns - 1), from(0, 32 * columns - 1));
  }
  for (int pair = 0; pair < 8 * 8; ++pair) ecube(3, pair / 8, pair % 8);
  const Added up = ecube(4, 0b0110, 0b1101);
  const Added down = ecube(4, 0b1101, 0b0110);
  ecube(10, 1023, 0);
  for (int i = 0; i < 4; ++i) ecube(10, from(0, 1023), from(0, 1023));

  spec.draw("xy", [=] { return xy_picture(east, west); });
  spec.draw("ecube", [=] { return ecube_picture(up, down); });
}

void specify_cube(Spec& spec) {
  for (int d = 1; d <= 10; ++d) {
    for (int turn = 0; turn < std::min(1 << d, 16); ++turn) {
      const int i = d <= 4 ? turn : spec.random.integer(0, (1 << d) - 1);
      const auto expect = [=](const Outcome& got) { expect_gray(got.result<int>(), i, d); };
      spec.check({text("i = ", i, ", d = ", d), "gray", 1, {i, d}, {}, expect});
    }
  }
  const int fresh = 2 * spec.random.integer(33, 63);
  for (const auto& [nodes, d] :
       {std::pair{4, 2}, {4, 3}, {6, 3}, {8, 3}, {12, 4}, {14, 4}, {16, 4}, {fresh, 7}, {256, 8}}) {
    const Embedded ring = embed(spec, "ring_in_cube", nodes, d, chain(nodes, true), cube(d));
    measure_worst(spec, nodes == 1 << d ? "full_ring" : "short_ring", ring.dilation);
    if (nodes != 12) continue;
    spec.draw("ring", [=] { return ring_picture(4, ring.checked->result<Embedding>()); });
  }
  const int bits = spec.random.integer(3, 6);
  for (const auto& [down, across] : {std::pair{1, 1}, {1, 2}, {2, 2}, {3, 1}, {bits, 8 - bits}}) {
    const Embedded mesh = embed(spec, "mesh_in_cube", down, across,
                                lattice(1 << down, 1 << across, false), cube(down + across));
    measure_worst(spec, "mesh", mesh.dilation);
    if (down != 2) continue;
    spec.draw("mesh", [=] { return mesh_picture(mesh.checked->result<Embedding>()); });
  }
}

void specify_sparse(Spec& spec) {
  const int less = spec.random.integer(5, 8);
  const int more = spec.random.integer(13, 18);
  const int meshes[][2] = {{1, 1}, {1, 6}, {2, 2}, {3, 3},       {3, 5},
                           {4, 4}, {5, 6}, {9, 3}, {less, more}, {more, less}};
  for (const auto& [rows, columns] : meshes) {
    const Graph mesh = lattice(rows, columns, false);
    const Graph array = chain(rows * columns, false);
    const Embedded laid = embed(spec, "mesh_in_array", rows, columns, mesh, array);
    measure_worst(spec, "array", laid.congestion + -std::min(rows, columns));
    if (rows < 3) continue;
    const Graph torus = lattice(rows, columns, true);
    const Embedded folded = embed(spec, "torus_in_mesh", rows, columns, torus, mesh);
    measure_worst(spec, "torus_dilation", folded.dilation);
    measure_worst(spec, "torus_congestion", folded.congestion);
    if (rows == 3 && columns == 5) {
      spec.draw("array", [=] {
        return moved("Your 3 by 5 mesh in a linear array", mesh, array,
                     laid.checked->result<Embedding>());
      });
    } else if (rows == 5 && columns == 6) {
      spec.draw("torus", [=] {
        return moved("Your 5 by 6 torus in a mesh", torus, mesh,
                     folded.checked->result<Embedding>());
      });
    }
  }
}

void specify_switching(Spec& spec) {
  const auto from = [&](int low, int high) { return spec.random.integer(low, high); };
  std::vector<Arrivals> ways;
  for (const auto& [function, packet] :
       {std::pair{"store_and_forward", 8}, {"cut_through", 0}, {"in_packets", 2}}) {
    ways.push_back({function});
    for (int hops = 1; hops <= 4; ++hops) {
      ways.back().by_hops.push_back(spec.check(journey(function, {10, 3, 2}, 8, hops, packet)));
    }
  }
  spec.draw("arrivals", [=] { return arrival_picture("8 words, or 4 packets", ways, 8 * 2); });
  for (const int words : {1, 5, 12, from(13, 99), from(100, 1000)}) {
    for (const Costs costs : {Costs{0, 0, 1}, {from(1, 1000), from(1, 99), from(2, 99)}}) {
      const int hops = from(2, 20);
      spec.check(journey("store_and_forward", costs, words, hops, words));
      spec.check(journey("cut_through", costs, words, hops, 0));
      for (const int packet : {1, 4, words, from(5, 99)}) {
        spec.check(journey("in_packets", costs, words, hops, packet));
      }
    }
  }
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["routes"] = parlabs::specify_routes;
  parts["cube"] = parlabs::specify_cube;
  parts["sparse"] = parlabs::specify_sparse;
  parts["switching"] = parlabs::specify_switching;
}
