// What lab 13 asks for.
#include <algorithm>

#include "board.hpp"
#include "checks/cases.hpp"
#include "fit.hpp"
#include "seal.hpp"

namespace parlabs {
namespace {

struct Size {
  int items;
  int threads;
};

// Small ones first. The last is large enough to be shared out in big chunks.
constexpr Size sizes[] = {{1, 1}, {3, 1}, {2, 2},  {5, 2},   {0, 3},   {1, 4},
                          {3, 5}, {7, 3}, {16, 8}, {101, 7}, {250, 6}, {2503, 4}};

constexpr int terms = 32;

// p is a geometric series, so it has a closed form. Each point lies a known way off it.
Case fit(Random& random, Size size) {
  const double ratio = random.real(0.8, 0.9);
  Doubles coefficients(terms, 1);
  for (int j = terms - 1; j > 0; --j) coefficients[j - 1] = coefficients[j] * ratio;
  const Doubles x = random.reals(size.items, -1, 1);
  Doubles y;
  Misfit expected{0, 0};
  for (const double at : x) {
    double power = ratio * at;
    for (int exponent = 1; exponent < terms; exponent *= 2) power *= power;
    const double offset = random.real(-2, 2);
    y.push_back((1 - power) / (1 - ratio * at) + offset);
    expected = {expected.total + offset * offset, std::max(expected.worst, offset * offset)};
  }
  const auto expect = [=](const Outcome& got) {
    const auto [total, worst] = got.result<Misfit>();
    expect_near("the total", total, {expected.total, 1e-10 * size.items});
    expect_near("the worst error", worst, {expected.worst, 1e-10});
  };
  return team_case("misfit", count_of(size.items, "point"), size.threads, {coefficients, x, y},
                   expect);
}

Case board(Random& random, Size size) {
  const Ints balls = random.integers(size.items, 0, 999'999'999);
  Ints slots;
  Ints counts(pin_rows + 1);
  for (const int ball : balls) ++counts[slots.emplace_back(drop(ball))];
  const auto expect = [=](const Outcome& got) {
    expect_equal("counts", got.result<Ints>(1), counts);
    const int index = got.result<int>();
    if (balls.empty()) return expect_equal("the result", index, -1);
    if (index < 0 || index >= size.items) wrong(text("the result is ", index, ": no such ball"));
    const auto best = std::ranges::max_element(slots);
    if (slots[index] == *best) return;
    wrong(text("the result is ", index, ", a ball in slot ", slots[index], ", but balls[",
               best - slots.begin(), "] reaches slot ", *best,
               "\nThe index must come from the same ball as the highest slot of all the threads."));
  };
  return team_case("run_board", count_of(size.items, "ball"), size.threads,
                   {balls, Ints(pin_rows + 1)}, expect);
}

Case sealed(Random& random, Size size) {
  const Ints words = random.integers(size.items, 0, 999'999'999);
  Ints links(size.items);
  for (int i = 0; i < size.items; ++i) {
    const int print = fingerprint(words[i]);
    links[i] ^= print;
    links[(i > 0 ? i : size.items) - 1] ^= print;
  }
  const auto expect = [links, sum = checksum(words)](const Outcome& got) {
    expect_equal("the checksum", got.result<int>(), sum);
    expect_equal("links", got.result<Ints>(1), links);
  };
  return team_case("seal", count_of(size.items, "word"), size.threads,
                   {words, output<int>(size.items)}, expect);
}

void specify(Spec& spec, Case (*make)(Random&, Size), int timed_items, Workload workload) {
  for (const Size size : sizes) spec.check(make(spec.random, size));
  spec.speedup(make(spec.random, {timed_items, 1}), make(spec.random, {timed_items, spec.team}),
               workload);
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  // Where a header does the computing, every answer takes the same steps, and more is padding.
  constexpr double credited_loops = 1.25;
  parts["fit"] = [](Spec& spec) {
    constexpr int n = 131'071;
    specify(spec, fit, n, {.plain_steps = n * terms, .input_bytes = 2 * n * sizeof(double)});
  };
  parts["board"] = [](Spec& spec) {
    constexpr int n = 30'011;
    specify(spec, board, n, {.plain_steps = n * pin_rows, .credited_loops = credited_loops});
  };
  parts["seal"] = [](Spec& spec) {
    constexpr int n = 6007;
    specify(spec, sealed, n, {.plain_steps = n * (512 + 72), .credited_loops = credited_loops});
  };
}
