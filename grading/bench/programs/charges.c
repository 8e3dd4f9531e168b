// MPI: the energy of charges on a line, whose shares travel round a ring.
#include <mpi.h>
#include <stdio.h>
#include <stdlib.h>

int main(int argc, char** argv) {
  int rank, size;
  MPI_Init(&argc, &argv);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  MPI_Comm_size(MPI_COMM_WORLD, &size);
  const int share = argc > 1 ? atoi(argv[1]) / size : 1;
  double* own = malloc(share * sizeof(double));
  double* guests = malloc(share * sizeof(double));
  for (int i = 0; i < share; ++i) own[i] = guests[i] = rank * share + i;
  double energy = 0;
  for (int step = 0; step < size; ++step) {
    for (int i = 0; i < share; ++i)
      for (int j = 0; j < share; ++j)
        if (own[i] > guests[j]) energy += 1 / (own[i] - guests[j]);
    MPI_Sendrecv_replace(guests, share, MPI_DOUBLE, (rank + 1) % size, 0, (rank + size - 1) % size,
                         0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
  }
  MPI_Allreduce(MPI_IN_PLACE, &energy, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);
  if (rank == 0) printf("%.3f\n", energy);
  free(own);
  free(guests);
  MPI_Finalize();
}
