// Goal: a greeting from every thread of a team, in a file that also builds without OpenMP.
#include "hello.hpp"

#include <cstdio>

#ifdef _OPENMP
#include <omp.h>
#endif

void say_hello(int threads) {
  // TODO: start a team of `threads` threads, and let each print "Hello from thread 2 of 4" with its
  // own numbers.
}
