// OpenMP kernels, good and bad, of a few milliseconds each. speedups.cpp hands this file to the
// judge as a student's. Each result is a whole number that no order of the threads can change.
#include <omp.h>

#include <vector>

namespace {

std::vector<double> a(1 << 21, 1);
std::vector<double> b(1 << 21, 2);
std::vector<double> c(1 << 21);

// Takes time in proportion to `steps`, and touches no memory.
long churn(unsigned long state, int steps) {
  for (int step = 0; step < steps; ++step) state = (state ^ state >> 29) * 0x9e3779b97f4a7c15 + 1;
  return static_cast<long>(state >> 56);
}

long integral() {
  double sum = 0;
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 2'000'000; ++i) sum += 4 / (1 + i * 5e-7 * i * 5e-7);
  return static_cast<long>(sum / 1000);
}

long triangle(omp_sched_t schedule, int chunk) {
  long sum = 0;
  omp_set_schedule(schedule, chunk);
#pragma omp parallel for schedule(runtime) reduction(+ : sum)
  for (int i = 0; i < 2000; ++i) sum += churn(i, i);
  return sum;
}

long mandelbrot(omp_sched_t schedule, int chunk) {
  long steps = 0;
  omp_set_schedule(schedule, chunk);
#pragma omp parallel for schedule(runtime) reduction(+ : steps)
  for (int row = 0; row < 192; ++row) {
    for (int column = 0; column < 128; ++column) {
      double x = 0;
      double y = 0;
      for (int step = 0; step < 200 && x * x + y * y < 4; ++step, ++steps) {
        const double next = x * x - y * y + column / 48.0 - 2;
        y = 2 * x * y + row / 80.0 - 1.2;
        x = next;
      }
    }
  }
  return steps;
}

long primes() {
  long count = 0;
#pragma omp parallel for schedule(guided) reduction(+ : count)
  for (int n = 2; n < 70'000; ++n) {
    int divisor = 2;
    while (divisor * divisor <= n && n % divisor != 0) ++divisor;
    count += divisor * divisor > n ? 1 : 0;
  }
  return count;
}

long matrix_product() {
  constexpr int n = 176;
#pragma omp parallel for
  for (int i = 0; i < n; ++i) {
    for (int j = 0; j < n; ++j) {
      double sum = 0;
      for (int k = 0; k < n; ++k) sum += a[i * n + k] * b[k * n + j];
      c[i * n + j] = sum;
    }
  }
  return static_cast<long>(c[n * n - 1]);
}

long a_tenth_is_serial() {
  long sum = churn(1, 200'000);
#pragma omp parallel for reduction(+ : sum)
  for (int i = 0; i < 1800; ++i) sum += churn(i, 1000);
  return sum;
}

long barriers() {
  long sum = 0;
#pragma omp parallel reduction(+ : sum)
  for (int sweep = 0; sweep < 200; ++sweep) {
#pragma omp for
    for (int i = 0; i < 64; ++i) sum += churn(i + sweep, 150);
  }
  return sum;
}

long regions() {
  long sum = 0;
  for (int sweep = 0; sweep < 200; ++sweep) {
#pragma omp parallel for reduction(+ : sum)
    for (int i = 0; i < 64; ++i) sum += churn(i + sweep, 150);
  }
  return sum;
}

long a_region_for_each_row() {
  constexpr int columns = 8192;
  double sum = 0;
  for (int row = 0; row < 200; ++row) {
#pragma omp parallel for reduction(+ : sum)
    for (int j = 0; j < columns; ++j) sum += a[row % 8 * columns + j] * b[j];
  }
  return static_cast<long>(sum);
}

long tasks(int count, int steps) {
  long sum = 0;
#pragma omp parallel
#pragma omp single
  for (int i = 0; i < count; ++i) {
#pragma omp task
    {
      const long part = churn(i, steps);
#pragma omp atomic
      sum += part;
    }
  }
  return sum;
}

long critical_in_the_loop() {
  long sum = 0;
#pragma omp parallel for
  for (int i = 0; i < 50'000; ++i) {
    const long part = churn(i, 20);
#pragma omp critical
    sum += part;
  }
  return sum;
}

long atomic_in_the_loop() {
  long sum = 0;
#pragma omp parallel for
  for (int i = 0; i < 50'000; ++i) {
    const long part = churn(i, 20);
#pragma omp atomic
    sum += part;
  }
  return sum;
}

long triad() {
#pragma omp parallel for
  for (std::size_t i = 0; i < c.size(); ++i) c[i] = a[i] + 3 * b[i];
  return static_cast<long>(c.back());
}

long false_sharing() {
  std::vector<long> counts(omp_get_max_threads());
#pragma omp parallel for
  for (int i = 0; i < 1'000'000; ++i) {
    volatile long& mine = counts[omp_get_thread_num()];
    mine = mine + churn(i, 2);
  }
  long sum = 0;
  for (const long count : counts) sum += count;
  return sum;
}

}  // namespace

// speedups.cpp takes the kernels' names from the comments.
long probe(int which) {
  long (*const kernels[])() = {
      integral,                                         // kernel: integral
      matrix_product,                                   // kernel: matrix product
      primes,                                           // kernel: primes, guided
      [] { return triangle(omp_sched_static, 0); },     // kernel: triangle, static
      [] { return triangle(omp_sched_dynamic, 4); },    // kernel: triangle, dynamic
      [] { return mandelbrot(omp_sched_static, 0); },   // kernel: Mandelbrot, static
      [] { return mandelbrot(omp_sched_dynamic, 1); },  // kernel: Mandelbrot, dynamic
      a_tenth_is_serial,                                // kernel: a tenth is serial
      [] { return tasks(128, 16'000); },                // kernel: 128 tasks
      barriers,                                         // kernel: 200 barriers
      regions,                                          // kernel: 200 regions
      a_region_for_each_row,                            // kernel: 200 dot products
      [] { return tasks(8000, 250); },                  // kernel: 8,000 tasks
      atomic_in_the_loop,                               // kernel: atomic in the loop
      critical_in_the_loop,                             // kernel: critical in the loop
      triad,                                            // kernel: triad, 48 MB
      false_sharing,                                    // kernel: false sharing
  };
  return kernels[which]();
}
