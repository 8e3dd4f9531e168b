// Measures, on this machine and with libgomp, the constants of ompclock/costs.hpp.
#include <omp.h>
#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <vector>

namespace {

void keep(const void* pointer) {
  asm volatile("" : : "r"(pointer) : "memory");
}

// Prints the time of one of the `operations` that `batch` makes. The first quartile of many short
// batches leaves out those that another process interrupted.
template <class Batch>
void measure(const char* name, int threads, double operations, Batch batch) {
  std::vector<double> seconds(201);
  for (double& taken : seconds) {
    const double start = omp_get_wtime();
    batch();
    taken = omp_get_wtime() - start;
  }
  std::sort(seconds.begin(), seconds.end());
  std::printf("%-24s %2d threads %9.3f ns\n", name, threads,
              seconds[seconds.size() / 4] / operations * 1e9);
}

constexpr int repeats = 1000;

template <class Operation>
void measure_in_team(const char* name, int threads, int operations, Operation operation) {
  measure(name, threads, operations, [&] {
#pragma omp parallel num_threads(threads)
    for (int i = 0; i < repeats; ++i) operation();
  });
}

void measure_team(int threads) {
  measure("parallel region", threads, repeats, [&] {
    for (int i = 0; i < repeats; ++i) {
#pragma omp parallel num_threads(threads)
      keep(nullptr);
    }
  });
  measure_in_team("barrier", threads, repeats, [] {
#pragma omp barrier
  });
  std::atomic<int> counter = 0;
  measure_in_team("atomic", threads, repeats * threads, [&] { ++counter; });
  measure_in_team("critical", threads, repeats * threads, [] {
#pragma omp critical
    keep(nullptr);
  });
  measure_in_team("task", threads, repeats, [] {
#pragma omp task
    keep(nullptr);
#pragma omp taskwait
  });
}

// Two threads take turns, so that every step moves the cache line.
void measure_transfer() {
  alignas(64) std::atomic<int> turn = 0;
  measure_in_team("cache line transfer", 2, 2 * repeats, [&] {
    const int me = omp_get_thread_num();
    while (turn.load() != me) keep(nullptr);
    turn.store(1 - me);
  });
}

void measure_memory() {
  constexpr std::size_t size = 2 << 20;
  const std::vector<char> from(size, 1);
  std::vector<char> to(size);
  measure("copy, a byte", 1, size, [&] { keep(std::memcpy(to.data(), from.data(), size)); });
  measure("fill, a byte", 1, size, [&] { keep(std::memset(to.data(), 1, size)); });
  measure("allocate and free", 1, repeats, [] {
    for (int i = 0; i < repeats; ++i) keep(std::vector<char>(1, 0).data());
  });
  measure("fresh memory, a byte", 1, size, [] {
    void* block = mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    for (std::size_t i = 0; i < size; i += 4096) static_cast<volatile char*>(block)[i] = 1;
    munmap(block, size);
  });
}

}  // namespace

int main() {
  measure_memory();
  for (int threads = 1; threads <= omp_get_num_procs(); threads *= 2) measure_team(threads);
  if (omp_get_num_procs() > 1) measure_transfer();
}
