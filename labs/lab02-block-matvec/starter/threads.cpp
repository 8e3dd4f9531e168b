// Goal: y = Ax, with the rows shared out among OpenMP threads.
#include <omp.h>

#include "matvec.hpp"

void multiply(const std::vector<double>& a, const std::vector<double>& x, int rows, int columns,
              int threads, std::vector<double>& y) {
  // TODO: start a team of threads, and let each compute y[i] for the rows i of its own block.
}
