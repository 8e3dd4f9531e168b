// Goal: the time that each model predicts for the dot product.
#include <cmath>

#include "dot.hpp"

double pram_cost(int n, int p) {
  // TODO: count the steps of the processor that finishes last.
  return 0;
}

double bsp_cost(int n, int p, double g, double l) {
  // TODO: add what the supersteps pay for their messages and barriers.
  return 0;
}
