// Part 2. Goal: the scan of all of x, by many blocks, in a few passes over global memory.
#include "scan.hpp"

// TODO: copy your kernel from part 1, and let it also give each tile's total. Then write one that
// adds to each tile what comes before it.

void scan(const int* x, int* sums, int n) {
  // Get space for the totals from cudaMalloc, and free it at the end. Remember that n may be 0,
  // and that there may be more totals than fit in a tile.
}
