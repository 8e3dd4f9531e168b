// For lab 18's driver: the threads that put a buffer through one trial.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <thread>
#include <vector>

#include "buffer.hpp"
#include "threadwatch/driver.hpp"
#include "trial.hpp"

namespace parlabs {

// Returns the count before. A relaxed atomic orders nothing, and so hides no race of the student's.
inline int add_one(std::atomic<int>& counter) {
  return counter.fetch_add(1, std::memory_order_relaxed);
}

// Producer p puts items p, p + producers, and so on.
class BufferRun {
 public:
  using Ints = std::vector<int>;

  BufferRun(const Trial& trial, const Ints& items) : trial_(trial), items_(items) {}

  Seen go(Ints& taken, Ints& takers) {
    Seen seen;
    Buffer* spare = make_buffer(1);
    put(spare, trial_.capacity);
    buffer_ = make_buffer(trial_.capacity);
    seen.early_calls = start();
    for (std::thread& producer : producers_) producer.join();
    if (trial_.end == End::close_when_idle) threadwatch::wait_until_others_rest();
    if (trial_.end == End::equal_shares) join_consumers();
    seen.early_refusals = refusals_.load(std::memory_order_relaxed);
    add_one(closes_);
    const std::int64_t steps_before = threadwatch::steps_taken();
    close_buffer(buffer_);
    // A post takes 10 steps, so no number of them is enough for the gets that come later.
    const std::int64_t late_gets = 2 + (threadwatch::steps_taken() - steps_before) / 10;
    if (trial_.start == Start::consumers_after_close) start_consumers();
    join_consumers();
    std::thread([&] { seen.late_items = get_after_close(late_gets); }).join();

    int item = 0;
    seen.spare_kept = get(spare, item) && item == trial_.capacity;
    free_buffer(buffer_);
    close_buffer(spare);
    free_buffer(spare);
    for (int consumer = 0; consumer < trial_.consumers; ++consumer) {
      taken.insert(taken.end(), taken_[consumer].begin(), taken_[consumer].end());
      takers.resize(taken.size(), consumer);
    }
    return seen;
  }

 private:
  int start() {
    trial_.start == Start::consumers ? start_consumers() : start_producers();
    if (trial_.start != Start::both) threadwatch::wait_until_others_rest();
    const int early_calls = calls_.load(std::memory_order_relaxed);
    if (trial_.start == Start::consumers) {
      start_producers();
    } else if (trial_.start != Start::consumers_after_close) {
      start_consumers();
    }
    return early_calls;
  }

  void start_producers() {
    for (int id = 0; id < trial_.producers; ++id)
      producers_.emplace_back(&BufferRun::produce, this, id);
  }
  void start_consumers() {
    for (int id = 0; id < trial_.consumers; ++id)
      consumers_.emplace_back(&BufferRun::consume, this, id);
  }
  void join_consumers() {
    for (std::thread& consumer : consumers_) consumer.join();
    consumers_.clear();
  }

  void produce(int id) {
    threadwatch::name_thread("producer " + std::to_string(id));
    for (std::size_t next = id; next < items_.size(); next += trial_.producers) {
      put(buffer_, items_[next]);
      add_one(calls_);
    }
  }

  void consume(int id) {
    threadwatch::name_thread("consumer " + std::to_string(id));
    const std::size_t most =
        trial_.end == End::equal_shares ? items_.size() / trial_.consumers : items_.size() + 1;
    while (taken_[id].size() < most) {
      int item = poison_word;
      const bool found = get(buffer_, item);
      add_one(calls_);
      if (found) {
        taken_[id].push_back(item);
      } else if (closes_.load(std::memory_order_relaxed) > 0 || add_one(refusals_) > 100) {
        return;  // not at the first early refusal, which would strand the producers
      }
    }
  }

  // Returns how many of them gave an item.
  int get_after_close(std::int64_t gets) {
    threadwatch::name_thread("a get that comes after the close");
    int found = 0;
    for (int item = 0; gets > 0; --gets) found += get(buffer_, item) ? 1 : 0;
    return found;
  }

  const Trial trial_;
  const Ints& items_;
  Buffer* buffer_ = nullptr;
  std::vector<std::thread> producers_;
  std::vector<std::thread> consumers_;
  std::vector<Ints> taken_{std::size_t(trial_.consumers)};
  std::atomic<int> calls_ = 0;
  std::atomic<int> refusals_ = 0;
  std::atomic<int> closes_ = 0;
};

}  // namespace parlabs
