// Part 3. Goal: launch score_rows once, in blocks of a size that gives a high occupancy.
#include "scores.cuh"

void all_scores(const int* x, const int* table, int* scores, int rows, int width, int entries) {
  // TODO: choose the block size from width and entries. The grid and the bytes of dynamic shared
  // memory follow from it. Remember that rows may be 0.
}
