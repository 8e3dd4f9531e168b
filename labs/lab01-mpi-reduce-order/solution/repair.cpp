// Two sums on rank 0.
#include "repair.hpp"

void sum_both(int a, int c, int& b, int& d, MPI_Comm comm) {
  // Collectives meet by their order, so every rank takes the same path.
  MPI_Reduce(&a, &b, 1, MPI_INT, MPI_SUM, 0, comm);
  MPI_Reduce(&c, &d, 1, MPI_INT, MPI_SUM, 0, comm);
}
