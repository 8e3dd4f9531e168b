// The dot product as a PRAM would compute it, with OpenMP threads as the processors.
#include <omp.h>

#include "dot.hpp"

double pram_dot(const std::vector<double>& x, const std::vector<double>& y, int p,
                std::vector<double>& partial) {
#pragma omp parallel num_threads(p)
  {
    const int t = omp_get_thread_num();
    const int team = omp_get_num_threads();
    const std::size_t begin = x.size() * t / team;
    const std::size_t end = x.size() * (t + 1) / team;
    double sum = 0;  // private, so that neighbouring cells do not fight over a cache line
    for (std::size_t i = begin; i < end; ++i) sum += x[i] * y[i];
    partial[t] = sum;

    for (int stride = 1; stride < team; stride *= 2) {
      // A PRAM's processors move in lockstep. Threads need a barrier for that, which all of them
      // must reach, the idle ones too.
#pragma omp barrier
      if (t % (2 * stride) == 0 && t + stride < team) partial[t] += partial[t + stride];
    }
  }
  return partial[0];
}
