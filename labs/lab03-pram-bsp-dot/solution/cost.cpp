// The time that each model predicts for the dot product.
#include <cmath>

#include "dot.hpp"

// A multiplication and an addition for each element of a block, then one addition a round.
double pram_cost(int n, int p) {
  return 2.0 * n / p + std::log2(p);
}

// Each round is a superstep in which no processor sends or receives more than one word.
double bsp_cost(int n, int p, double g, double l) {
  return 2.0 * n / p + (g + l + 1) * std::log2(p);
}
