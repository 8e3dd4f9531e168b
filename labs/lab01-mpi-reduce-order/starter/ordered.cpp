// Goal: multiply the ranks' matrices in rank order, in a time that grows as log p.
#include "ordered.hpp"

std::vector<Matrix> ordered_product(const std::vector<Matrix>& mine, int root, MPI_Comm comm) {
  // TODO: reduce with an operator of your own (MPI_Op_create), or build a tree of messages.
  return mine;
}
