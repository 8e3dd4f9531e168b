// Goal: the dot product as a PRAM would compute it, with OpenMP threads as the processors.
#include <omp.h>

#include "dot.hpp"

double pram_dot(const std::vector<double>& x, const std::vector<double>& y, int p,
                std::vector<double>& partial) {
  // TODO: let thread t of p sum its share of the products into partial[t]. Then add the cells
  // up in a tree, with a barrier before each round.
  return 0;
}
