#include "process/parallel.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <mutex>
#include <thread>

namespace parlabs {
namespace {

constexpr std::size_t most_threads = 6;

// Two, since nvcc takes 250 MB for a file with <iostream>, and a grading must stay under 600.
// Not a std::counting_semaphore, which can miss a wake-up in the libstdc++ of g++ 11 and 12.
int free_slots = 2;
std::mutex slots_mutex;
std::condition_variable slot_freed;

}  // namespace

ProcessSlot::ProcessSlot() {
  std::unique_lock lock(slots_mutex);
  slot_freed.wait(lock, [] { return free_slots > 0; });
  --free_slots;
}

ProcessSlot::~ProcessSlot() {
  const std::lock_guard lock(slots_mutex);
  ++free_slots;
  slot_freed.notify_one();
}

void run_together(const Tasks& tasks) {
  std::vector<std::exception_ptr> failures(tasks.size());
  std::atomic<std::size_t> next{0};
  const auto work = [&] {
    for (std::size_t index = next++; index < tasks.size(); index = next++) {
      try {
        tasks[index]();
      } catch (...) {
        failures[index] = std::current_exception();
      }
    }
  };
  {
    std::vector<std::jthread> helpers;
    while (helpers.size() + 1 < std::min(tasks.size(), most_threads)) helpers.emplace_back(work);
    work();
  }
  for (const std::exception_ptr& failure : failures) {
    if (failure) std::rethrow_exception(failure);
  }
}

}  // namespace parlabs
