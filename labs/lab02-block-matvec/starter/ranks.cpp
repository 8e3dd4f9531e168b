// Goal: y = Ax, with the rows shared out among MPI ranks.
#include "matvec_mpi.hpp"

std::vector<double> scatter_rows(const std::vector<double>& a, int rows, int columns,
                                 MPI_Comm comm) {
  // TODO: send each rank its block of the rows with MPI_Scatterv, and return that block.
  return {};
}

void multiply_rows(const std::vector<double>& my_rows, const std::vector<double>& x, int rows,
                   int columns, std::vector<double>& y, MPI_Comm comm) {
  // TODO: compute this rank's piece of y, then give every rank all of y with MPI_Allgatherv.
}
