// The function of bsp.cpp in lab 03.
#pragma once

#include <mpi.h>

#include <cstddef>
#include <vector>

// Every rank of `comm` calls it with its own block of x and of y, which may be empty.
// Rank 0 returns the dot product of the whole vectors; what the others return is ignored.
double bsp_dot(const std::vector<double>& x, const std::vector<double>& y, MPI_Comm comm);
