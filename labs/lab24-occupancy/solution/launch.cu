// Asks the runtime about every block size, so the choice is right on whichever GPU this runs.
#include "scores.cuh"

size_t bytes_for(int threads, int width, int entries) {
  return (entries + threads * width) * sizeof(int);
}

int choose_threads(int width, int entries) {
  int best = 0;
  int most_resident = 0;
  for (int threads = 32; threads <= 1024; threads += 32) {
    const size_t bytes = bytes_for(threads, width, entries);
    if (bytes > 48 * 1024) break;
    int blocks = 0;
    cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, score_rows, threads, bytes);
    // A tie goes to the larger block: there are fewer of them, so the table is loaded less often.
    if (blocks * threads >= most_resident) {
      most_resident = blocks * threads;
      best = threads;
    }
  }
  return best;
}

void all_scores(const int* x, const int* table, int* scores, int rows, int width, int entries) {
  if (rows == 0) return;  // a launch needs at least one block
  const int threads = choose_threads(width, entries);
  const int blocks = (rows + threads - 1) / threads;
  const size_t bytes = bytes_for(threads, width, entries);
  score_rows<<<blocks, threads, bytes>>>(x, table, scores, rows, width, entries);
}
