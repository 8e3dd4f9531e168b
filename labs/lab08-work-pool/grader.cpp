// What lab 08 asks for.
#include <algorithm>
#include <numeric>

#include "checks/cases.hpp"

namespace parlabs {
namespace {

constexpr int timed_ranks = 16;
constexpr double candidate_seconds = 1e-6;

// One worker in five is slow. Any dealing that is fixed beforehand, even a random one, gives such a
// worker its full share.
Doubles speeds_of(Random& random, int ranks) {
  Doubles speeds(ranks, 1);
  for (int rank = random.integer(1, 5); rank < ranks; rank += 5) speeds[rank] = 1.0 / 8;
  return speeds;
}

// Positive, all different, and in no order.
Ints names(Random& random, int count) {
  Ints values = random.integers(count, 1, 999);
  for (int i = 0; i < count; ++i) values[i] = values[i] * count + i + 1000;
  return values;
}

void expect_each_run_once(const Ints& tasks, const Outcome& got) {
  std::map<int, Ints> runners;
  for (int rank = 0; rank < std::ssize(got.results); ++rank) {
    for (const int task : got.result<Ints>(1, rank)) {
      runners[task].push_back(rank);
      if (std::ranges::count(tasks, task) > 0) continue;
      wrong(
          text("rank ", rank, " called run_task(", task, "), which is not in the list",
               "\nWas that a stop message, a task's index, or a buffer that was not yet filled?"));
    }
  }
  for (int i = 0; i < std::ssize(tasks); ++i) {
    const Ints& ranks = runners[tasks[i]];
    if (ranks.empty()) wrong(text("tasks[", i, "] was never run"));
    if (ranks.size() > 1) wrong(text("tasks[", i, "] was run more than once, on ", listed(ranks)));
  }
}

Case pool(Random& random, const Doubles& speeds, const Doubles& seconds) {
  const Ints tasks = names(random, seconds.size());
  const Doubles results = random.reals(tasks.size(), -9, 9);
  Case test{.label = text(count_of(tasks.size(), "task"), ", ", count_of(speeds.size(), "rank")),
            .function = "run_pool",
            .workers = static_cast<int>(speeds.size())};
  for (int rank = 0; rank < test.workers; ++rank) {
    Doubles here = seconds;
    for (double& time : here) time /= speeds[rank];
    test.arguments_by_rank.push_back({rank == 0 ? tasks : Ints(), tasks, here, results, Ints()});
  }
  test.expect = [=](const Outcome& got) {
    expect_each_run_once(tasks, got);
    const auto returned = got.result<Doubles>();
    if (returned != results && std::ranges::is_permutation(returned, results)) {
      wrong(
          "the results are all there, but not in the order of the tasks\n"
          "Workers finish in any order. The manager must know which task a result belongs to.");
    }
    expect_near("rank 0's result", returned, unrounded(results));
  };
  return test;
}

void specify_pool(Spec& spec) {
  constexpr int cases[][2] = {{1, 2}, {3, 2}, {2, 3}, {5, 3}, {1, 4},  {0, 3},
                              {3, 1}, {0, 1}, {3, 7}, {8, 8}, {23, 5}, {41, 8}};
  for (const auto& [tasks, ranks] : cases) {
    spec.check(pool(spec.random, Doubles(ranks, 1), Doubles(tasks)));
  }
  const Doubles speeds = speeds_of(spec.random, timed_ranks);
  const Doubles seconds = spec.random.reals(800, 100e-6, 1000e-6);
  const double balanced = std::reduce(seconds.begin(), seconds.end()) /  //
                          std::reduce(speeds.begin(), speeds.end());
  const Timed run = spec.time(pool(spec.random, speeds, seconds));
  spec.measure("makespan", run.largest("virtual_seconds") / balanced);
}

// The candidates are dealt to the workers like cards, and those at `places` in the deck are keys.
Case search(Random& random, const Doubles& speeds, int count, const Ints& places) {
  const int ranks = speeds.size();
  const Ints deck = names(random, count);
  std::vector<Ints> hands(ranks);
  for (int i = 0; i < count; ++i) hands[1 + i % (ranks - 1)].push_back(deck[i]);
  Ints keys;
  for (const int place : places) keys.push_back(deck[place]);
  Case test{.label = text(count_of(keys.size(), "key"), " among ", count_of(count, "candidate"),
                          ", ", count_of(ranks, "rank")),
            .function = "find_key",
            .workers = ranks};
  for (int rank = 0; rank < ranks; ++rank) {
    test.arguments_by_rank.push_back({hands[rank], keys, candidate_seconds / speeds[rank]});
  }
  test.expect = [=](const Outcome& got) {
    const int key = got.result<int>();
    if (keys.empty()) return expect_equal("rank 0's result", key, 0);
    if (std::ranges::count(keys, key) > 0) return;
    wrong(text("rank 0 returned ", key == 0 ? "no_key" : text(key), ", but candidate ",
               places[0] / (ranks - 1), " of rank ", 1 + places[0] % (ranks - 1), " is a key, ",
               keys[0], "\nOne worker that finds nothing says nothing about the others."));
  };
  return test;
}

void specify_search(Spec& spec) {
  const auto check = [&](int ranks, int count, const Ints& places) {
    spec.check(search(spec.random, Doubles(ranks, 1), count, places));
  };
  check(2, 1, {0});
  check(2, 3, {});
  for (int place = 0; place < 5; ++place) check(3, 5, {place});
  check(4, 3, {0, 1, 2});  // the reports cross the stops
  check(1, 0, {});
  check(3, 0, {});
  check(6, 2, {1});
  check(5, 40, {});
  check(7, 45, {3, 8, 9, 44});
  for (const int place : {0, 3, 700}) check(8, 701, {place});  // stopped early, or not at all

  const Doubles speeds = speeds_of(spec.random, timed_ranks);
  int finder = 0;  // a fast worker, and not the one that a loop over them would ask first
  while (finder == 0 || speeds[finder] < 1) finder = spec.random.integer(2, timed_ranks - 2);
  constexpr int workers = timed_ranks - 1;
  const int tries = spec.random.integer(500, 600);
  const Timed run =
      spec.time(search(spec.random, speeds, 2500 * workers, {(tries - 1) * workers + finder - 1}));
  spec.measure("overrun", run.largest("virtual_seconds") / (tries * candidate_seconds));
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["pool"] = parlabs::specify_pool;
  parts["search"] = parlabs::specify_search;
}
