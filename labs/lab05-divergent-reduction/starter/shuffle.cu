// Part 3. Goal: the sum of all of x, with many elements for each thread, shuffles within each warp,
// and only one value a warp in shared memory.
#include "reduce.hpp"

__global__ void sum_all(const int* x, int* total, int n) {
  // TODO: add up this thread's elements, then the warp's sums, the block's, and all the blocks'.
}

void total_sum(const int* x, int* total, int n) {
  // TODO: give *total its starting value, and launch sum_all. Remember that n may be 0.
}
