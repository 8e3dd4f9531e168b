// y = Ax, with the rows shared out among OpenMP threads.
#include <omp.h>

#include "matvec.hpp"

void multiply(const std::vector<double>& a, const std::vector<double>& x, int rows, int columns,
              int threads, std::vector<double>& y) {
#pragma omp parallel num_threads(threads)
  {
    // The team may be smaller than asked for, so the partition uses its real size.
    const Block mine = block_of(rows, omp_get_num_threads(), omp_get_thread_num());
    for (int i = mine.begin; i < mine.begin + mine.count; ++i) {
      double sum = 0;  // declared inside the region, so each thread has its own
      for (int j = 0; j < columns; ++j) sum += a[i * columns + j] * x[j];
      y[i] = sum;
    }
  }
}
