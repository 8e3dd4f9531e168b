// What lab 16 asks for.
#include <algorithm>
#include <numeric>

#include "bubble.hpp"
#include "checks/cases.hpp"

namespace parlabs {
namespace {

std::string name_of(Step step) {
  if (step.pass == no_step.pass && step.i == no_step.i) return "no_step";
  return text("step (", step.pass, ", ", step.i, ")");
}

Case on_step(const std::string& function, Step step, Expectation expect) {
  return {.label = text(function, " of ", name_of(step)),
          .function = function,
          .arguments = {step},
          .expect = std::move(expect)};
}

Case source(const std::string& function, Step step, int cell, Step expected) {
  return on_step(function, step, [=](const Outcome& got) {
    const std::string name = name_of(got.result<Step>());
    if (name == name_of(expected)) return;
    wrong(text("the result is ", name, ", expected ", name_of(expected),
               "\nGo back through the loops, to the nearest step that touches a[", cell, "]."));
  });
}

// Follows the two loops, and notes on each cell which step touched it last, and in which round.
void specify_bubble(Spec& spec) {
  constexpr int n = 10;  // small enough for a recursive round_of
  std::vector<Step> last(n, no_step);
  Ints free_from(n, 0);
  std::vector<Case> rounds;
  for (int pass = 0; pass < n - 1; ++pass) {
    for (int i = 0; i < n - 1 - pass; ++i) {
      const Step step{pass, i};
      const int round = std::max(free_from[i], free_from[i + 1]);
      if (pass + i < 4 || pass + i == n - 2) {
        spec.check(source("left_source", step, i, last[i]));
        spec.check(source("right_source", step, i + 1, last[i + 1]));
        rounds.push_back(on_step("round_of", step, expecting("the round", round)));
      }
      last[i] = last[i + 1] = step;
      free_from[i] = free_from[i + 1] = round + 1;
    }
  }
  for (const Case& round : rounds) spec.check(round);
}

// Each cell finds its own next value, as a processor with one element would.
Ints after(Ints cells, int phases) {
  const int n = cells.size();
  for (int phase = 0; phase < phases; ++phase) {
    const Ints before = cells;
    const int* old = before.data();
    for (int cell = 0; int& value : cells) {
      const int partner = ((cell + phase) ^ 1) - phase;
      if (partner >= 0 && partner < n && (partner < cell) == (old[partner] > value)) {
        value = old[partner];
      }
      ++cell;
    }
  }
  return cells;
}

Case phases_of(const Ints& a, int phases, int threads) {
  const auto expect = [=, expected = after(a, phases)](const Outcome& outcome) {
    const auto got = outcome.result<Ints>();
    if (got != expected && got.size() == a.size() && std::ranges::is_sorted(got) &&
        !std::ranges::is_sorted(expected)) {
      wrong(text("a is sorted already, but after ", count_of(phases, "phase"), " it should be ",
                 listed(expected),
                 "\nA phase compares only the even pairs or only the odd ones, each once."));
    }
    expect_equal("a", got, expected);
  };
  const std::string input = a.size() <= 10 ? "a = " + listed(a) : text("n = ", a.size());
  return team_case("run_phases", text(input, ", ", count_of(phases, "phase")), threads, {a, phases},
                   expect);
}

void specify_phases(Spec& spec) {
  spec.check(phases_of({2, 1}, 1, 1));
  for (const int phases : {1, 2, 3, 0}) spec.check(phases_of({3, 2, 1}, phases, 1));
  spec.check(phases_of({1, 3, 2, 4}, 4, 2));  // the first phase swaps nothing
  spec.check(phases_of({}, 2, 2));
  spec.check(phases_of({7}, 2, 3));
  // Elements, phases and threads. In a falling array every pair swaps, so every race shows.
  constexpr int sizes[][3] = {{4, 2, 2}, {5, 5, 2},   {6, 3, 3},   {3, 4, 8},
                              {9, 9, 4}, {24, 24, 5}, {67, 10, 8}, {20'011, 3, 7}};
  for (const auto& [n, phases, threads] : sizes) {
    Ints falling(n);
    std::iota(falling.rbegin(), falling.rend(), 1);
    spec.check(phases_of(falling, phases, threads));
    spec.check(phases_of(spec.random.integers(n, -n / 2, n / 2), phases, threads));
  }

  constexpr int n = 800'011;
  constexpr int pairs = n / 2;
  constexpr int phases = 3;
  const auto timed = [&](int threads) {
    return phases_of(spec.random.integers(n, -999'999, 999'999), phases, threads);
  };
  // A pair takes 3 blocks. Under a dynamic schedule, each phase may fetch the whole array anew.
  spec.speedup(timed(1), timed(spec.team),
               {.plain_steps = 3 * pairs * phases, .input_bytes = phases * n * sizeof(int)});
  const Ints few = spec.random.integers(64, 0, 999);
  spec.measure("teams", spec.time(phases_of(few, 64, 8)).total("regions"));
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["bubble"] = parlabs::specify_bubble;
  parts["phases"] = parlabs::specify_phases;
}
