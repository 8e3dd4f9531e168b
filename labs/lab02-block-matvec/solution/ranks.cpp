// y = Ax, with the rows shared out among MPI ranks.
#include "matvec_mpi.hpp"

namespace {

// Where each rank's block lies in an array that has `width` doubles for every row.
struct Layout {
  std::vector<int> counts;
  std::vector<int> displacements;
  int my_count = 0;
};

Layout layout_of(int rows, int width, MPI_Comm comm) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);
  Layout layout;
  for (int other = 0; other < size; ++other) {
    const Block block = block_of(rows, size, other);
    layout.counts.push_back(block.count * width);
    layout.displacements.push_back(block.begin * width);
  }
  layout.my_count = layout.counts[rank];
  return layout;
}

}  // namespace

std::vector<double> scatter_rows(const std::vector<double>& a, int rows, int columns,
                                 MPI_Comm comm) {
  const Layout layout = layout_of(rows, columns, comm);
  std::vector<double> my_rows(layout.my_count);
  // A rank with no rows makes the call too: a collective needs every rank.
  MPI_Scatterv(a.data(), layout.counts.data(), layout.displacements.data(), MPI_DOUBLE,
               my_rows.data(), layout.my_count, MPI_DOUBLE, 0, comm);
  return my_rows;
}

void multiply_rows(const std::vector<double>& my_rows, const std::vector<double>& x, int rows,
                   int columns, std::vector<double>& y, MPI_Comm comm) {
  const Layout layout = layout_of(rows, 1, comm);
  std::vector<double> my_y(layout.my_count);
  for (int i = 0; i < layout.my_count; ++i) {
    double sum = 0;
    for (int j = 0; j < columns; ++j) sum += my_rows[i * columns + j] * x[j];
    my_y[i] = sum;
  }
  MPI_Allgatherv(my_y.data(), layout.my_count, MPI_DOUBLE, y.data(), layout.counts.data(),
                 layout.displacements.data(), MPI_DOUBLE, comm);
}
