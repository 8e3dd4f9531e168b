// What lab 01 asks for.
#include <numeric>

#include "checks/cases.hpp"
#include "matrix.hpp"
#include "oracles.hpp"

namespace parlabs {
namespace {

using Matrices = std::vector<Matrix>;

Case prediction(const Program& program) {
  const auto expect = [program](const Outcome& outcome) {
    const Ints got = outcome.result<Ints>();
    expect_equal("the number of variables, over all ranks", got.size(), program.values.size());
    for (int i = 0; i < std::ssize(got); ++i) {
      const int right = program.value(i / variables, i % variables, program.steps);
      if (got[i] == right) continue;
      wrong(text(names[i % variables], " on rank ", i / variables, " is ", got[i],
                 ", but MPI would leave ", right, program.listing()));
    }
  };
  return {
      .label = count_of(program.ranks, "rank") + ", " + count_of(program.steps, "call") + " each",
      .function = "predict",
      .arguments = {program.ranks, program.calls, program.values},
      .expect = expect};
}

Case sums(const Ints& a, const Ints& c) {
  Case test{.label = text(count_of(a.size(), "rank"), ", a = ", listed(a), ", c = ", listed(c)),
            .function = "sum_both",
            .workers = static_cast<int>(a.size())};
  for (int rank = 0; rank < test.workers; ++rank) {
    test.arguments_by_rank.push_back({a[rank], c[rank], output<int>(), output<int>()});
  }
  test.expect = [b = std::reduce(a.begin(), a.end()),
                 d = std::reduce(c.begin(), c.end())](const Outcome& outcome) {
    const int got_b = outcome.result<int>(0);
    const int got_d = outcome.result<int>(1);
    if (is_poison(got_b) || is_poison(got_d)) wrong("rank 0 did not set both b and d");
    if (got_b == b && got_d == d) return;
    wrong(text("rank 0 has b = ", got_b, ", d = ", got_d, ", but the sums are ", b, " and ", d));
  };
  return test;
}

std::string shown(const Matrix& m) {
  return text("(", m.a, " ", m.b, "; ", m.c, " ", m.d, ")");
}

// Every determinant is odd, so no product decays to zero and hides the order of its factors.
Case product(Random& random, int ranks, int count, int root) {
  Case test{.label = text(count_of(ranks, "rank"), ", root ", root, ", ", count,
                          count == 1 ? " matrix" : " matrices", " each"),
            .function = "ordered_product",
            .workers = ranks};
  Matrices forwards(count, {1, 0, 0, 1});
  Matrices backwards = forwards;
  const auto draw = [&](unsigned odd) { return 2U * random.integer(1, 9) - odd; };
  for (int rank = 0; rank < ranks; ++rank) {
    Matrices mine(count);
    for (int i = 0; i < count; ++i) {
      mine[i] = {draw(1), draw(0), draw(1), draw(1)};
      forwards[i] = forwards[i] * mine[i];
      backwards[i] = mine[i] * backwards[i];
    }
    test.arguments_by_rank.push_back({mine, root});
  }
  test.expect = [=](const Outcome& outcome) {
    const auto got = outcome.result<Matrices>(0, root);
    expect_equal("the number of matrices on the root", got.size(), count);
    for (int i = 0; i < count; ++i) {
      if (shown(got[i]) == shown(forwards[i])) continue;
      wrong(text("product ", i, " on the root is ", shown(got[i]), ", not ", shown(forwards[i]),
                 shown(got[i]) == shown(backwards[i])
                     ? "\nThat is the product in reverse order: the lower ranks go on the left."
                     : ""));
    }
  };
  return test;
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  parts["predict"] = [](Spec& spec) {
    constexpr ReduceCall a_to_b{0, 1, Operator::sum, 0};
    constexpr ReduceCall c_to_d{2, 3, Operator::sum, 0};
    spec.check(prediction({3,
                           2,
                           {a_to_b, c_to_d, c_to_d, a_to_b, a_to_b, c_to_d},
                           {1, 0, 2, 0, 1, 0, 2, 0, 1, 0, 2, 0}}));
    for (const int steps : {0, 1, 1, 1, 2, 2, 3, 3, 4, 5, 6, 6, 6}) {
      for (const int ranks : {1, 2, 3, 5}) {
        spec.check(prediction(random_program(spec.random, ranks, steps)));
      }
    }
  };
  parts["repair"] = [](Spec& spec) {
    spec.check(sums({1, 1, 1}, {2, 2, 2}));
    for (const int ranks : {1, 2, 3, 4, 5}) {
      spec.check(sums(spec.random.integers(ranks, 1, 49), spec.random.integers(ranks, 50, 99)));
    }
  };
  parts["ordered"] = [](Spec& spec) {
    constexpr int cases[][3] = {{1, 1, 0}, {2, 1, 0}, {2, 1, 1}, {3, 1, 0}, {3, 2, 1},
                                {3, 0, 2}, {4, 3, 3}, {5, 7, 2}, {6, 5, 5}, {7, 301, 4}};
    for (const auto& [ranks, count, root] : cases) {
      spec.check(product(spec.random, ranks, count, root));
    }
    // In units of one message that carries a rank's matrices, a tree takes about log2(64) = 6.
    // On slow links few matrices make a long message, so even a call for each is quick to simulate.
    constexpr int count = 128;
    Case wide = product(spec.random, 64, count, 37);
    wide.network.tw = 8e-9;
    const double message = wide.network.seconds(count * sizeof(Matrix));
    spec.measure("message_times", spec.time(wide).largest("virtual_seconds") / message);
  };
}
