// The dot product in BSP supersteps, with MPI ranks as the processors.
#include "dot_mpi.hpp"

double bsp_dot(const std::vector<double>& x, const std::vector<double>& y, MPI_Comm comm) {
  int rank = 0;
  int size = 0;
  MPI_Comm_rank(comm, &rank);
  MPI_Comm_size(comm, &size);

  double sum = 0;
  for (std::size_t i = 0; i < x.size(); ++i) sum += x[i] * y[i];

  for (int stride = 1; stride < size; stride *= 2) {
    double received = 0;
    if (rank % (2 * stride) == stride) {
      MPI_Send(&sum, 1, MPI_DOUBLE, rank - stride, 0, comm);
    } else if (rank % (2 * stride) == 0 && rank + stride < size) {
      MPI_Recv(&received, 1, MPI_DOUBLE, rank + stride, 0, comm, MPI_STATUS_IGNORE);
    }
    // The superstep ends here. MPI does not need this, since a receive waits for its message.
    MPI_Barrier(comm);
    sum += received;
  }
  return sum;
}
