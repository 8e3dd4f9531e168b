// What lab 06 asks for.
#include <cmath>
#include <numeric>

#include "checks/cases.hpp"
#include "checks/worst.hpp"
#include "oracles.hpp"

namespace parlabs {
namespace {

Case ring(const Ints& values, int laps) {
  Case test{.label = text(count_of(values.size(), "rank"), ", ", count_of(laps, "lap"),
                          ", mine = ", listed(values)),
            .function = "pass_token",
            .workers = static_cast<int>(values.size())};
  for (const int mine : values) test.arguments_by_rank.push_back({false, mine, laps});
  test.expect = [=, ranks = test.workers](const Outcome& outcome) {
    const int lap = std::reduce(values.begin(), values.end());
    for (int position = 1; position <= ranks; ++position) {
      expect_equal(text("the result of rank ", position % ranks),
                   outcome.result<int>(0, position % ranks),
                   std::reduce(values.begin(), values.begin() + position, (laps - 1) * lap));
    }
    for (int rank = 0; rank < ranks && ranks > 1; ++rank) expect_sent(outcome, rank, laps, 0);
  };
  return test;
}

Case teams(const Ints& team, const Ints& age) {
  Case test{.label = text(count_of(team.size(), "rank"), ", team = ", listed(team),
                          ", age = ", listed(age)),
            .function = "take_seat",
            .workers = static_cast<int>(team.size())};
  for (int rank = 0; rank < test.workers; ++rank) {
    test.arguments_by_rank.push_back({false, team[rank], age[rank]});
  }
  test.expect = [=, ranks = test.workers](const Outcome& outcome) {
    for (int rank = 0; rank < ranks; ++rank) {
      const Seat right = seat_of(rank, team, age);
      const Seat got = outcome.result<Seat>(0, rank);
      expect_equal(text("Seat::size on rank ", rank), got.size, right.size);
      expect_equal(text("Seat::rank on rank ", rank), got.rank, right.rank);
      expect_equal(text("Seat::captain on rank ", rank), got.captain, right.captain);
    }
  };
  return test;
}

// On the virtual clock rank 1 arrives late. Real times are only asked to be numbers.
Case game(const std::string& function, int ranks, int bytes, int round_trips) {
  const bool fits = function == "measure_link";
  Case test{.label = text(function, "(", bytes, ", ", round_trips, ") on ", ranks, " ranks"),
            .function = function,
            .workers = ranks};
  for (int rank = 0; rank < ranks; ++rank) {
    test.arguments_by_rank.push_back({rank == 1 ? 0.05 : 0.0, bytes, round_trips});
  }
  test.expect = [=](const Outcome& outcome) {
    const Link got = fits ? outcome.result<Link>() : Link{outcome.result<double>(), 0};
    for (const int rank : {0, 1})
      expect_sent(outcome, rank, fits ? 2 : round_trips, fits ? 0 : bytes);
    if (!std::isfinite(got.ts + got.tw)) {
      wrong("rank 0 returned infinity or NaN\nWas something divided by 0?");
    }
  };
  return test;
}

void specify_ping_pong(Spec& spec) {
  constexpr int games[][3] = {{2, 8, 1}, {2, 0, 3}, {2, 1001, 10}, {3, 1, 2}, {4, 100'000, 2}};
  for (const auto& [ranks, bytes, trips] : games)
    spec.check(game("one_way_seconds", ranks, bytes, trips));
  spec.check(game("measure_link", 2, 4096, 5));
  spec.check(game("measure_link", 3, 4096, 1));

  // From a cluster's own network to a campus's. The longest message is always too short to hide ts.
  constexpr int longest = 1 << 16;
  constexpr Network slowest_of_a_kind[] = {{8e-6, 4e-10}, {6e-5, 4e-9}, {9e-4, 3e-8}};
  const auto hold = [&](const std::string& budget, double right, auto measured) {
    measure_worst(spec, budget, Cost([=] { return 100 * std::abs(measured() / right - 1); }));
  };
  int ranks = 2;
  for (const auto& [ts, tw] : slowest_of_a_kind) {
    const Network hidden{ts * spec.random.real(0.3, 1), tw * spec.random.real(0.3, 1)};
    const auto play = [&](const std::string& function, int bytes, int round_trips) {
      Case timed = game(function, ranks, bytes, round_trips);
      timed.label += ", hidden network";
      timed.network = hidden;
      return spec.time(timed);
    };
    for (const auto& [bytes, round_trips] : {std::pair(0, 7), {longest, 1}}) {
      const Timed one_way = play("one_way_seconds", bytes, round_trips);
      hold("one_way", hidden.seconds(bytes), [=] { return one_way->result<double>(); });
    }
    const Timed link = play("measure_link", longest, 10);
    hold("ts", hidden.ts, [=] { return link->result<Link>().ts; });
    hold("tw", hidden.tw, [=] { return link->result<Link>().tw; });
    ++ranks;
  }
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  parts["ring"] = [](Spec& spec) {
    spec.check(ring({5, 20, 300}, 1));
    constexpr int rings[][2] = {{2, 1}, {2, 3}, {4, 2}, {5, 9}, {1, 1}, {1, 4}};
    for (const auto& [ranks, laps] : rings)
      spec.check(ring(spec.random.integers(ranks, 1, 99), laps));
    spec.check(in_reverse(ring({5, 20, 300}, 1)));
  };
  parts["teams"] = [](Spec& spec) {
    spec.check(teams({0, 0}, {30, 20}));
    spec.check(teams({4}, {19}));
    spec.check(teams({0, 0, 0}, {20, 40, 30}));
    spec.check(teams({7, 3, 7, 3}, {21, 25, 28, 25}));
    spec.check(teams({no_team}, {22}));
    spec.check(teams({no_team, 99, 0, no_team, 99}, {50, 18, 33, 20, 47}));
    for (const int ranks : {5, 6, 7, 7}) {
      spec.check(
          teams(spec.random.integers(ranks, no_team, 2), spec.random.integers(ranks, 20, 23)));
    }
    spec.check(in_reverse(teams({7, 3, 7, 3}, {21, 25, 28, 25})));
  };
  parts["ping_pong"] = specify_ping_pong;
  parts["model"] = [](Spec& spec) {
    spec.check(fit(spec.random, {0, 1000}, 0));
    spec.check(fit(spec.random, {0, 1}, 0));
    spec.check(fit(spec.random, {4096, 100, 1000}, 0));
    spec.check(fit(spec.random, {0, 500, 2000}, 0.3));
    spec.check(fit(spec.random, {1 << 24, 8, 1 << 20, 1 << 12, 1 << 22, 1 << 16}, 0.3));
    spec.check(fit(spec.random, {1 << 21, 1 << 22, 1 << 23}, 0.3, -1));
    spec.check(burst(1, 6, 2, 4));
    spec.check(burst(2, 6, 2, 4));
    for (const int words : {1, 2, 3, 10, 100}) {
      const int less = spec.random.integer(1, 4);
      const int more = spec.random.integer(5, 9);
      spec.check(burst(words, spec.random.integer(1, 50), less, more));
      spec.check(burst(words, spec.random.integer(1, 50), more, less));
    }
  };
}
