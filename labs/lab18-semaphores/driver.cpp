// Exposes lab 18's functions to the judge, and supplies the crew's work.
#include "threadwatch/driver.hpp"

#include <semaphore.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <string>
#include <vector>

#include "buffer_run.hpp"
#include "crew.hpp"

using Ints = std::vector<int>;

#ifdef PART_CREW
using parlabs::add_one;
using parlabs::threadwatch::name_thread;

namespace {
constexpr int largest_crew = 200;
int crew_size = 0;
int roll[largest_crew];  // a producer's id, or the complement of a consumer's
long unit = 0;
std::atomic<int> arrived, finished, closes, finished_at_close;
sem_t all_here, closed;

void post_for_all(sem_t& gate) {
  for (int i = 0; i < largest_crew; ++i) sem_post(&gate);
}

void report_for_work(int entry) {
  const int place = add_one(arrived);
  roll[place % largest_crew] = entry;
  if (place + 1 == crew_size) post_for_all(all_here);
  sem_wait(&all_here);
}

long try_crew(int producers, int consumers, long sum_unit, Ints& called, Ints& closing) {
  crew_size = producers + consumers;
  unit = sum_unit;
  arrived = finished = closes = finished_at_close = 0;
  sem_init(&all_here, 0, 0);
  sem_init(&closed, 0, 0);
  const long total = run_crew(producers, consumers);
  called.assign(roll, roll + std::min<int>(arrived, largest_crew));
  closing = {closes, finished_at_close};
  return total;
}
}  // namespace

void produce(int id) {
  name_thread("producer " + std::to_string(id));
  report_for_work(id);
  sleep(1 + id % 3U);  // of the model's time, which costs none
  add_one(finished);
}

long consume(int id) {
  name_thread("consumer " + std::to_string(id));
  report_for_work(~id);
  sem_wait(&closed);
  return unit + id;
}

void close_buffer() {
  if (add_one(closes) == 0) finished_at_close = finished.load(std::memory_order_relaxed);
  post_for_all(closed);
}
#endif

void parlabs::expose_functions() {
#ifdef PART_CREW
  expose("run_crew", try_crew);
#endif
#if defined(PART_SEMAPHORES) || defined(PART_CONDITIONS)
  expose("buffer", [](Trial trial, const Ints& items, Ints& taken, Ints& takers) {
    return BufferRun(trial, items).go(taken, takers);
  });
#endif
}
