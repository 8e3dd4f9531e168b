// Goal: the dot product in BSP supersteps, with MPI ranks as the processors.
#include "dot_mpi.hpp"

double bsp_dot(const std::vector<double>& x, const std::vector<double>& y, MPI_Comm comm) {
  // TODO: sum this rank's products. Then bring the sums to rank 0 along a tree, with MPI_Send
  // and MPI_Recv.
  return 0;
}
