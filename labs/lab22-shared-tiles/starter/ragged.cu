// Part 2. Goal: the tiled product for matrices of any shape, whose last tiles hang over the edges.
// a is m by k, b is k by n, and c is m by n (rows by columns).
#include "product.hpp"

__global__ void multiply_kernel(const float* a, const float* b, float* c, int m, int k, int n) {
  // TODO: start from your kernel of part 1. Decide for each n in it whether it is now m, k or n.
  // Then deal with the threads whose element of a, of b or of c does not exist.
}

void multiply(const float* a, const float* b, float* c, int m, int k, int n) {
  // TODO: launch a grid that covers c. Remember that a side may be 0.
}
