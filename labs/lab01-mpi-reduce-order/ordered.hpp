// The function of ordered.cpp. Every rank of `comm` calls it, with the same root and equally many
// matrices, which may be none.
#pragma once

#include <mpi.h>

#include <vector>

#include "matrix.hpp"

// On the root, returns for each i the product of all ranks' mine[i], in rank order:
//   (rank 0's mine[i]) * (rank 1's mine[i]) * ... * (the last rank's mine[i]).
// What the other ranks return does not matter.
std::vector<Matrix> ordered_product(const std::vector<Matrix>& mine, int root, MPI_Comm comm);
