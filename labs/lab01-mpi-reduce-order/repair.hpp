// The function of repair.cpp. Every rank of `comm` calls it, with an a and a c of its own.
#pragma once

#include <mpi.h>

// On rank 0, sets b to the sum of all ranks' a, and d to the sum of all ranks' c. The b and d of
// the other ranks do not matter.
void sum_both(int a, int c, int& b, int& d, MPI_Comm comm);
