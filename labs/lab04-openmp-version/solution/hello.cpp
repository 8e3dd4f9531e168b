// A greeting from every thread of a team, in a file that also builds without OpenMP.
#include "hello.hpp"

#include <cstdio>

#ifdef _OPENMP
#include <omp.h>
#endif

void say_hello(int threads) {
#pragma omp parallel num_threads(threads)
  {
    // Declared in the region, so each thread has its own. These values hold without OpenMP.
    int thread = 0;
    int team = 1;
#ifdef _OPENMP
    thread = omp_get_thread_num();
    team = omp_get_num_threads();
#endif
    // One call prints the whole line, so no other thread can cut into it.
    std::printf("Hello from thread %d of %d\n", thread, team);
  }
}
