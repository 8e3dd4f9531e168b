// What lab 14 asks for.
#include <algorithm>
#include <numeric>
#include <utility>

#include "checks/cases.hpp"
#include "irregular.hpp"
#include "triangle.hpp"

namespace parlabs {
namespace {

// Iterations and threads. Small ones first.
constexpr int sizes[][2] = {{1, 1}, {3, 1}, {2, 2}, {5, 2},  {7, 3},  {0, 3},
                            {1, 4}, {3, 5}, {9, 4}, {16, 8}, {37, 6}, {150, 7}};

// The headers do the computing, so every answer takes the same steps, and more is padding.
constexpr double credited_loops = 1.25;

// Acts the loop out tick by tick. An idle thread takes iterations for as long as it `wants` more.
template <class Wants>
Ints act_out(const Ints& costs, int threads, Wants wants) {
  Ints owners;
  Ints ticks_left(threads);
  for (int thread = 0; owners.size() < costs.size(); thread = (thread + 1) % threads) {
    const int left = costs.size() - owners.size();
    const bool idle = ticks_left[thread] == 0;
    for (int taken = 0; idle && taken < left && wants(taken, left, thread); ++taken) {
      ticks_left[thread] += costs[owners.size()];
      owners.push_back(thread);
    }
    --ticks_left[thread];
  }
  return owners;
}

// A deal that is fixed beforehand is what comes of iterations that all cost the same.
Case deal(Random& random, const std::string& kind, int n, int threads, int chunk) {
  const bool fixed = kind == "static" || kind == "cyclic";
  const Ints costs = random.integers(n, 1, fixed ? 1 : 9);
  const Ints owners = act_out(costs, threads, [&](int taken, int left, int thread) {
    if (kind == "static") return taken * (threads - thread) < left;
    return taken < chunk || (kind == "guided" && taken * threads < left);
  });
  const std::string label = text("deal_", kind, "(", fixed ? text(n) : listed(costs), ", ", threads,
                                 kind == "static" ? "" : text(", ", chunk), ")");
  return {.label = label,
          .function = "deal_" + kind,
          .arguments = {fixed ? Value(n) : Value(costs), threads, chunk},
          .expect = expecting("the deal", owners)};
}

Case loop(const std::string& function, const Value& input, int threads, const std::string& result,
          const Ints& expected) {
  return team_case(function, text("n = ", expected.size()), threads,
                   {input, output<int>(expected.size())}, expecting(result, expected));
}

Case triangle(Random& random, int n, int threads) {
  const Ints numbers = random.integers(n, 1 << 29, 1 << 30);
  Ints partners(n);
  for (int later = 0; later < n; ++later) {
    for (int i = 0; i < later; ++i) partners[i] += share_a_factor(numbers[i], numbers[later]);
  }
  return loop("count_partners", numbers, threads, "partners", partners);
}

// Walks each sequence backwards from its goal, so that the lengths are the grader's choice.
Case searches(Random& random, Ints lengths, int threads) {
  constexpr std::uint64_t inverse = 13877824140714322085U;
  static_assert(inverse * search_multiplier == 1);
  std::vector<std::uint64_t> starts;
  for (int& length : lengths) {
    std::uint64_t state = random.integer(0, search_goal - 1);
    for (int walk = std::exchange(length, 0); walk > 0; --walk) {
      state = (state - 1) * inverse;
      length = state < search_goal ? 0 : length + 1;
    }
    starts.push_back(state);
  }
  return loop("search_all", starts, threads, "steps", lengths);
}

void specify_deal(Spec& spec) {
  for (const auto& [n, threads] : sizes) spec.check(deal(spec.random, "static", n, threads, 0));
  for (const char* kind : {"cyclic", "dynamic", "guided"}) {
    for (const auto& [n, threads] : sizes) {
      for (const int chunk : {1, 2, 5}) spec.check(deal(spec.random, kind, n, threads, chunk));
    }
  }
}

// The share of the pairs that other threads take over from one that is held up.
Cost pairs_that_move(Spec& spec, int n) {
  const Ints numbers = spec.random.integers(n, 1 << 29, 1 << 30);
  const auto run = [&](bool hold_one_up) {
    return spec.time({.label = text("n = ", n, ", 8 threads", hold_one_up ? ", one held up" : ""),
                      .function = "pairs_by_thread",
                      .workers = 8,
                      .arguments = {numbers, hold_one_up},
                      .expect = any_result});
  };
  return Cost([n, undisturbed = run(false), held_up = run(true)] {
    const Ints before = undisturbed->result<Ints>();
    const Ints after = held_up->result<Ints>();
    double moved = 0;
    for (std::size_t thread = 0; thread < before.size(); ++thread) {
      moved += std::max(0, before[thread] - after.at(thread));
    }
    return moved / (n * (n - 1) / 2.0);
  });
}

void specify_triangle(Spec& spec) {
  for (const auto& [n, threads] : sizes) {
    // OpenMP forbids a reduction over an empty array, and a right answer may reduce into partners.
    if (n > 0) spec.check(triangle(spec.random, n, threads));
  }
  constexpr int n = 701;
  constexpr double steps_of_a_pair = 21;
  spec.speedup(triangle(spec.random, n, 1), triangle(spec.random, n, spec.team),
               steps_of_a_pair * n * (n - 1) / 2, credited_loops);
  spec.measure("moved", pairs_that_move(spec, n));
}

void specify_irregular(Spec& spec) {
  for (const auto& [n, threads] : sizes) {
    spec.check(searches(spec.random, spec.random.integers(n, 0, 99), threads));
  }
  spec.check(searches(spec.random, spec.random.integers(5003, 0, 9), 4));  // for large chunks
  Ints lengths = spec.random.integers(50'021, 10, 70);
  // A cyclic deal to 8 threads gives two of these to one thread, with any small or round chunk.
  for (const int at : {128, 5162, 12442, 14536, 16762, 19184, 21634}) lengths[at] = 500'000;
  spec.speedup(searches(spec.random, lengths, 1), searches(spec.random, lengths, spec.team),
               std::reduce(lengths.begin(), lengths.end()), credited_loops);
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["deal"] = parlabs::specify_deal;
  parts["triangle"] = parlabs::specify_triangle;
  parts["irregular"] = parlabs::specify_irregular;
}
