// For grader.cpp: what the ranks must have sent, and cases that are made from a known answer.
#pragma once

#include <algorithm>
#include <cmath>

#include "checks/cases.hpp"
#include "model.hpp"
#include "seat.hpp"

namespace parlabs {

inline void expect_sent(const Outcome& outcome, int rank, int messages, int bytes_each) {
  for (const Outcome::Measure& sent : outcome.measures) {
    const int due = sent.name == "messages" ? messages
                    : sent.name == "bytes"  ? messages * bytes_each
                                            : 0;
    if (sent.rank != rank || sent.value >= due) continue;
    wrong(text("rank ", rank, " sent ", sent.value, " ", sent.name, ", but must send at least ",
               due));
  }
}

// Counts the mates that rank before this one.
inline Seat seat_of(int rank, const Ints& team, const Ints& age) {
  if (team[rank] == no_team) return no_seat;
  Seat right{0, 0, -1};
  for (int mate = 0; mate < std::ssize(team); ++mate) {
    if (team[mate] != team[rank]) continue;
    if (right.size++ == 0 || age[mate] > age[right.captain]) right.captain = mate;
    if (age[mate] > age[rank] || (age[mate] == age[rank] && mate < rank)) ++right.rank;
  }
  return right;
}

// The same case on a communicator whose rank 0 is the last of MPI_COMM_WORLD.
inline Case in_reverse(Case test) {
  test.label += "; `comm` is MPI_COMM_WORLD in reverse";
  std::ranges::reverse(test.arguments_by_rank);
  for (Values& arguments : test.arguments_by_rank) arguments.front() = true;
  test.expect = [expect = test.expect, last = test.workers - 1](Outcome outcome) {
    std::ranges::reverse(outcome.results);
    for (Outcome::Measure& measure : outcome.measures) measure.rank = last - measure.rank;
    expect(outcome);
  };
  return test;
}

// The errors scatter about a known line in such a way that it stays the best one: each length is
// measured once too high, and twice too low by half as much.
inline Case fit(Random& random, const Ints& lengths, double scatter, int sign_of_ts = 1) {
  const Network line{sign_of_ts * random.real(2e-6, 9e-5), random.real(1e-10, 9e-9)};
  std::vector<Sample> samples;
  for (const int bytes : lengths) {
    const double error = scatter * random.real(0.2, 1) * line.ts;
    samples.push_back({bytes, line.seconds(bytes) + error});
    if (scatter > 0) samples.insert(samples.begin(), 2, {bytes, line.seconds(bytes) - error / 2});
  }
  return {.label = text(samples.size(), " samples of ", listed(lengths), " bytes, ",
                        scatter > 0 ? "scattered" : "exactly on a line"),
          .function = "fit_link",
          .arguments = {samples},
          .expect = [line](const Outcome& outcome) {
            expect_near("tw", outcome.result<Link>().tw, {line.tw, line.tw / 1e4});
            expect_near("ts", outcome.result<Link>().ts, {line.ts, std::abs(line.ts) / 1e4});
          }};
}

// Plays the sender out, one unit of time after another.
inline Case burst(int words, int latency, int overhead, int gap) {
  int started = 0;
  for (int time = 1, sent = 1; sent < words; ++time) {
    if (time < started + overhead || time < started + gap) continue;
    started = time;
    ++sent;
  }
  return {
      .label = text(count_of(words, "word"), ", L = ", latency, ", o = ", overhead, ", g = ", gap),
      .function = "logp_time",
      .arguments = {words, latency, overhead, gap},
      .expect = expecting("the time", started + overhead + latency + overhead)};
}

}  // namespace parlabs
