// For grader.cpp: temperatures, an oracle for the step, and feedback in three dimensions.
#pragma once

#include <algorithm>
#include <cmath>

#include "checks/cases.hpp"
#include "slab.hpp"

namespace parlabs {

// Warm in those planes, which may include the halos, and 0 elsewhere.
inline Floats warm(Random& random, Slab slab, Planes planes) {
  Floats cells(slab.size());
  for (int z = planes.first; z < planes.last; ++z) {
    for (int y = 0; y < slab.rows; ++y) {
      std::ranges::copy(random.halves(slab.columns, 99), &cells[slab.index(z, y, 0)]);
    }
  }
  return cells;
}

// A step the other way round. A cell's heat is in eight shares, and each takes its own way.
inline void spread(const Floats& from, Floats& to, Slab slab, Planes planes) {
  const int margin = slab.plane_size();
  Floats arrived(slab.size() + 2 * margin);
  for (const int distance : {0, 1, slab.row_size(), slab.plane_size()}) {
    for (float* target : {&arrived[margin - distance], &arrived[margin + distance]}) {
      for (const float *cell = from.data(), *end = cell + from.size(); cell != end; ++cell) {
        *target++ += *cell / 8;
      }
    }
  }
  for (int z = planes.first; z < planes.last; ++z) {
    for (int y = 0; y < slab.rows; ++y) {
      const int start = slab.index(z, y, 0);
      std::copy_n(&arrived[margin + start], slab.columns, &to[start]);
    }
  }
}

// Compares those planes, with their frames. Any order of additions is within the tolerance.
inline void expect_cells(const std::string& what, const Floats& got, const Floats& expected,
                         Slab slab, Planes planes, const std::string& advice = "") {
  const float* left = got.data();
  const float* right = expected.data();
  const auto differs = [=](int cell) { return !(std::fabs(left[cell] - right[cell]) < 1e-3F); };
  std::vector<int> wrong_planes;
  std::string first;
  for (int z = planes.first; z < planes.last; ++z) {
    int cell = slab.plane(z);
    const int end = slab.plane(z + 1);
    while (cell < end && !differs(cell)) ++cell;
    if (cell == end) continue;
    wrong_planes.push_back(z);
    if (!first.empty()) continue;
    first = text(what, " has ", left[cell], " at z = ", z,
                 ", y = ", cell % slab.plane_size() / slab.row_size() - 1,
                 ", x = ", cell % slab.row_size() - 1, ", expected ", right[cell]);
  }
  if (first.empty()) return;
  wrong(text(first, "\nThe planes with wrong cells: ", listed(wrong_planes), ".", advice));
}

// The slabs of a solid that is cut into these numbers of planes. Their halos are 0, or else filled.
inline std::vector<Floats> cut(const Floats& solid, Slab whole, const std::vector<int>& planes,
                               bool with_halos = false) {
  std::vector<Floats> slabs;
  const int skipped = with_halos ? 0 : whole.plane_size();
  for (int first = 0; const int count : planes) {
    Floats& cells = slabs.emplace_back((count + 2) * whole.plane_size());
    std::copy_n(&solid[whole.plane(first - 1) + skipped], cells.size() - 2 * skipped,
                &cells[skipped]);
    first += count;
  }
  return slabs;
}

// The mean temperature of each plane, where every rank has a slab of that shape.
inline std::vector<Point> profile(const Added& run, Slab slab) {
  std::vector<Point> points;
  for (int rank = 0; rank < std::ssize(run->results); ++rank) {
    const auto cells = run->result<Floats>(0, rank);
    for (int z = 0; z < slab.planes; ++z) {
      double sum = 0;
      for (int cell = slab.plane(z); cell < slab.plane(z + 1); ++cell) sum += cells.at(cell);
      points.push_back({static_cast<double>(points.size()), sum / (slab.rows * slab.columns)});
    }
  }
  return points;
}

}  // namespace parlabs
