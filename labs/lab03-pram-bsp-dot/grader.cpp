// What lab 03 asks for.
#include <algorithm>

#include "checks/cases.hpp"
#include "checks/default_team.hpp"
#include "rounds.hpp"

namespace parlabs {
namespace {

// Lengths and processor counts: powers of two, then other counts, then too few elements.
constexpr std::pair<int, int> sizes[] = {{1, 1},    {3, 1}, {2, 2},  {4, 4}, {5, 2},
                                         {3, 3},    {7, 5}, {13, 6}, {8, 8}, {100, 7},
                                         {1001, 8}, {1, 2}, {2, 5},  {0, 3}};

Case dot(const std::string& function, const Doubles& x, const Doubles& y, int p,
         const std::string& worker) {
  const Near sum = sum_of_products(x.data(), y.data(), x.size());
  const auto expect = [sum](const Outcome& got) {
    expect_near("the dot product", got.result<double>(), sum);
  };
  return {.label = text("n = ", x.size(), ", ", count_of(p, worker)),
          .function = function,
          .workers = p,
          .expect = expect};
}

Case pram(const Doubles& x, const Doubles& y, int p) {
  Case test = dot("pram_dot", x, y, p, "thread");
  test.arguments = {x, y, p, output<double>(p)};
  return test;
}

Case bsp(const Doubles& x, const Doubles& y, int p) {
  Case test = dot("bsp_dot", x, y, p, "rank");
  const auto xs = distribute(x, x.size(), p);
  const auto ys = distribute(y, y.size(), p);
  for (int rank = 0; rank < p; ++rank) test.arguments_by_rank.push_back({xs[rank], ys[rank]});
  return test;
}

Case random_case(Spec& spec, MakeCase make, int n, int p) {
  const Doubles x = spec.random.reals(n, -1, 1);
  return make(x, spec.random.reals(n, -1, 1), p);
}

void specify_dot(Spec& spec, MakeCase make) {
  for (const auto& [n, p] : sizes) spec.check(random_case(spec, make, n, p));
  constexpr int n = 600'011;
  spec.speedup(random_case(spec, make, n, 1), random_case(spec, make, n, spec.team),
               {.plain_steps = n, .input_bytes = 2 * n * sizeof(double), .credited_loops = 4});
}

// Steps the algorithm through, with a clock for each processor.
double counted_time(int n, int p, double g, double l) {
  Doubles clocks(p);
  for (int element = 0; element < n; ++element) clocks[element % p] += 2;
  while (clocks.size() > 1) {
    Doubles survivors;
    for (std::size_t i = 0; i < clocks.size(); i += 2) {
      const double word_arrives = clocks[i + 1] + g;
      const double barrier_ends = std::max(clocks[i], word_arrives) + l;
      survivors.push_back(barrier_ends + 1);
    }
    clocks = survivors;
  }
  return clocks[0];
}

Case formula(const std::string& function, const std::string& label, const Values& arguments,
             double counted, double barrier = 0) {
  const auto expect = [=](const Outcome& outcome) {
    const double got = outcome.result<double>();
    const auto is = [got](double steps) { return got > steps - 1e-6 && got < steps + 1e-6; };
    // A block's first product need not be added to 0.
    const auto counts = [is](double steps) { return is(steps) || is(steps - 1); };
    if (counts(counted)) return;
    wrong(text(
        function, " is ", got, ", but the counted run takes ", counted,
        counts(counted + barrier) ? "\nThat is one l too many: see \"Counting the time\"." : ""));
  };
  return {.label = label, .function = function, .arguments = arguments, .expect = expect};
}

void specify_cost(Spec& spec) {
  for (const int p : {1, 2, 4, 8, 64, 1024}) {
    for (const int n : {4 * p, spec.random.integer(5, 99) * p, p}) {
      const std::string label = text("n = ", n, ", p = ", p);
      const double g = spec.random.integer(4, 20) / 2.0;
      const double l = spec.random.integer(20, 99);
      spec.check(formula("pram_cost", label, {n, p}, counted_time(n, p, 0, 0)));
      spec.check(formula("bsp_cost", text(label, ", g = ", g, ", l = ", l), {n, p, g, l},
                         counted_time(n, p, g, l), l));
    }
  }
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  parts["pram"] = [](Spec& spec) {
    specify_dot(spec, pram);
    spec.measure("rounds", rounds_of_additions(spec, pram));
    try_with_other_default_teams(spec, random_case(spec, pram, 7, 3));
  };
  parts["bsp"] = [](Spec& spec) {
    specify_dot(spec, bsp);
    spec.measure("rounds", spec.time(random_case(spec, bsp, 200, 64)).largest("rounds"));
  };
  parts["cost"] = specify_cost;
}
