// Goal: rank 0 ends with the sum of every a in b, and the sum of every c in d.
#include "repair.hpp"

void sum_both(int a, int c, int& b, int& d, MPI_Comm comm) {
  int rank = 0;
  MPI_Comm_rank(comm, &rank);

  // TODO: every rank reduces a into b and c into d, yet the sums are wrong. Repair the program.
  if (rank % 2 == 0) {
    MPI_Reduce(&a, &b, 1, MPI_INT, MPI_SUM, 0, comm);
    MPI_Reduce(&c, &d, 1, MPI_INT, MPI_SUM, 0, comm);
  } else {
    MPI_Reduce(&c, &d, 1, MPI_INT, MPI_SUM, 0, comm);
    MPI_Reduce(&a, &b, 1, MPI_INT, MPI_SUM, 0, comm);
  }
}
