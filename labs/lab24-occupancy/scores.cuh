// The kernel of part 3 of lab 24, which you launch as it is.
#pragma once

#include "scores.hpp"

// One thread for each row, in blocks of any size. A block needs dynamic shared memory for the
// table and for its rows: entries + blockDim.x * width ints.
__global__ void score_rows(const int* x, const int* table, int* scores, int rows, int width,
                           int entries) {
  extern __shared__ int memory[];
  int* const own_table = memory;
  int* const own_rows = memory + entries;
  const int tid = threadIdx.x;
  const int threads = blockDim.x;
  const int first = blockIdx.x * threads;
  const int count = min(threads, rows - first);

  // A thread that read its own row from global memory would not coalesce with its neighbours.
  for (int i = tid; i < entries; i += threads) own_table[i] = table[i];
  for (int i = tid; i < count * width; i += threads) own_rows[i] = x[first * width + i];
  __syncthreads();

  if (tid >= count) return;
  int score = 0;
  for (int k = 0; k < width; ++k) score += own_table[own_rows[tid * width + k]];
  scores[first + tid] = score;
}
