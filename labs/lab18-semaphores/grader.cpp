// What lab 18 asks for.
#include <algorithm>
#include <climits>

#include "checks/cases.hpp"
#include "checks/worst.hpp"
#include "trial.hpp"

namespace parlabs {
namespace {

Case crew(Random& random, int producers, int consumers) {
  const long unit = random.integer(1, 999) * 10'000'000'000L;  // no int holds it
  const auto expect = [=](const Outcome& got) {
    const Ints called = got.result<Ints>(1);
    if (called.empty()) wrong("neither produce nor consume was called");
    for (int entry = -consumers; entry < producers; ++entry) {
      const long calls = std::ranges::count(called, entry);
      if (calls == 1) continue;
      wrong(text(entry < 0 ? text("consume(", ~entry) : text("produce(", entry), ") was called ",
                 count_of(calls, "time"), "\nEach thread needs an id that nobody changes later."));
    }
    expect_equal("the number of calls of produce and consume", called.size(),
                 producers + consumers);
    const Ints closing = got.result<Ints>(2);
    expect_equal("the number of calls of close_buffer", closing[0], 1);
    if (closing[1] < producers) wrong("the buffer was closed while a producer was still at work");
    expect_equal("the total", got.result<long>(),
                 consumers * unit + consumers * (consumers - 1) / 2);
  };
  return {.label = text(count_of(producers, "producer"), ", ", count_of(consumers, "consumer")),
          .function = "run_crew",
          .arguments = {producers, consumers, unit, Ints(), Ints()},
          .expect = expect};
}

void specify_crew(Spec& spec) {
  constexpr int cases[][2] = {{1, 1}, {2, 1}, {1, 2}, {0, 2}, {3, 3}, {5, 2}, {2, 7}, {19, 17}};
  for (const auto& [producers, consumers] : cases)
    spec.check(crew(spec.random, producers, consumers));
}

void expect_waits(const Trial& trial, int count, const Seen& seen) {
  if (trial.start == Start::consumers && seen.early_calls > 0) {
    wrong("get returned while the buffer was empty and open, instead of sleeping");
  }
  const bool filled =
      trial.start == Start::producers || trial.start == Start::consumers_after_close;
  if (filled && seen.early_calls != std::min(count, trial.capacity)) {
    wrong(text(count_of(seen.early_calls, "put"),
               " returned before the first get, but the capacity is ", trial.capacity,
               "\nput must sleep if the buffer is full, and only then."));
  }
  if (seen.early_refusals > 0) wrong("get returned false before the buffer was closed");
}

// Of two producers' items either may be first, and of two consumers either may be quicker.
void expect_delivery(const Trial& trial, const Ints& items, const Ints& taken, const Ints& takers) {
  for (const int item : taken) {
    if (std::ranges::count(items, item) == 0)
      wrong(text("get gave ", item, ", which nobody had put"));
  }
  for (const int item : items) {
    const long times = std::ranges::count(taken, item);
    if (times != 1) wrong(text("the item ", item, " came out ", count_of(times, "time")));
  }
  std::map<std::pair<int, int>, int> latest;  // by consumer and producer
  for (std::size_t i = 0; i < taken.size(); ++i) {
    const int place = std::ranges::find(items, taken[i]) - items.begin();
    int& before = latest[{takers[i], place % trial.producers}];
    if (place < before)
      wrong(text(items[before], " came out before ", taken[i], ", which was put first"));
    before = place;
  }
}

Case buffer(Random& random, Trial trial, int count) {
  Ints items = random.integers(count, 1, 99);
  for (int i = 0; i < count; ++i) items[i] += 100 * (i + 1);
  if (count > 3) std::ranges::copy(Ints{0, -1, INT_MIN}, items.begin() + 1);  // none marks the end
  constexpr const char* starts[] = {", consumers first", ", producers first", "",
                                    ", closed before the first get"};
  const auto expect = [=](const Outcome& got) {
    const auto seen = got.result<Seen>();
    expect_waits(trial, count, seen);
    expect_delivery(trial, items, got.result<Ints>(1), got.result<Ints>(2));
    if (seen.late_items > 0) wrong("get returned true after the buffer was closed and empty");
    if (!seen.spare_kept) wrong("a second buffer lost its item\nKeep all of the state in Buffer.");
  };
  return {
      .label = text("capacity ", trial.capacity, ", ", count_of(count, "item"), ", ",
                    count_of(trial.producers, "producer"), ", ",
                    count_of(trial.consumers, "consumer"), starts[static_cast<int>(trial.start)]),
      .function = "buffer",
      .arguments = {trial, items, Ints(), Ints()},
      .expect = expect};
}

void specify_buffer(Spec& spec) {
  const auto check = [&](Trial trial, int count) { spec.check(buffer(spec.random, trial, count)); };
  check({3, 1, 1, Start::consumers_after_close, End::close_at_once}, 3);
  check({1, 1, 1, Start::consumers, End::close_when_idle}, 1);
  check({2, 1, 1, Start::producers, End::close_at_once}, 7);
  check({2, 0, 3, Start::consumers, End::close_at_once}, 0);
  check({4, 2, 2, Start::consumers_after_close, End::close_at_once}, 4);
  // Capacity, producers, consumers and items. Every case has its own order of the threads.
  constexpr int crowds[][4] = {
      {1, 2, 2, 4}, {2, 4, 1, 4}, {3, 1, 3, 3}, {1, 3, 3, 12}, {5, 3, 2, 30}};
  for (const auto& [capacity, producers, consumers, count] : crowds) {
    for (const Start start : {Start::consumers, Start::producers, Start::both}) {
      for (const End end : {End::close_at_once, End::close_when_idle, End::equal_shares}) {
        check({capacity, producers, consumers, start, end}, count);
      }
    }
  }
  check({2, 0, 40, Start::consumers, End::close_at_once}, 0);  // the close wakes them all
  for (const Start start : {Start::consumers, Start::producers}) {
    const Timed run = spec.time(buffer(spec.random, {1, 1, 1, start, End::close_when_idle}, 2));
    measure_worst(spec, "waiting", run.largest("waiting_steps"));
  }
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["crew"] = parlabs::specify_crew;
  parts["semaphores"] = parlabs::specify_buffer;
  parts["conditions"] = parlabs::specify_buffer;
}
