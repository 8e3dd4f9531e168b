// What lab 07 asks for.

#include "checks/cases.hpp"
#include "checks/worst.hpp"

namespace parlabs {
namespace {

using Sent = std::map<std::string, Doubles>;  // by a name such as "to_left of rank 2"

struct Ring {
  int ranks;
  int length;
};

// Two ranks come first, since they show a cycle best. No library buffers the last three.
constexpr Ring rings[] = {{2, 1}, {3, 1}, {4, 3},      {1, 2},      {5, 100},   {7, 5},
                          {8, 4}, {3, 0}, {2, 20'000}, {5, 20'001}, {1, 20'000}};
constexpr Ring wide{64, 1024};
// So slow that a barrier is small beside a message.
constexpr Network network{.tw = 4e-9};

std::string name(const std::string& vector, int rank, Ring ring) {
  return text(vector, " of rank ", (rank + ring.ranks) % ring.ranks);
}

void expect_arrival(const std::string& what, const Doubles& got, const Sent& sent,
                    const std::string& wanted) {
  if (got == sent.at(wanted)) return;
  for (const auto& [other, data] : sent) {
    if (got != data) continue;
    wrong(text(what, " holds ", other, ", expected ", wanted,
               "\nFollow that message: its destination, the receive's source, and both tags."));
  }
  expect_near(what, got, unrounded(sent.at(wanted)));
}

Case call(const std::string& function, Ring ring) {
  return {.label = text(function, ", ", count_of(ring.length, "double"), ", ",
                        count_of(ring.ranks, "rank")),
          .function = function,
          .workers = ring.ranks,
          .network = network};
}

Case exchange(Random& random, Ring ring) {
  Case test = call("exchange", ring);
  Sent sent;
  for (int rank = 0; rank < ring.ranks; ++rank) {
    const Doubles& to_left = sent[name("to_left", rank, ring)] = random.reals(ring.length, 0, 9);
    const Doubles& to_right = sent[name("to_right", rank, ring)] = random.reals(ring.length, 0, 9);
    const Value unset = output<double>(ring.length);
    test.arguments_by_rank.push_back({to_left, to_right, unset, unset});
  }
  test.expect = [=](const Outcome& got) {
    for (int rank = 0; rank < ring.ranks; ++rank) {
      expect_arrival(name("from_left", rank, ring), got.result<Doubles>(0, rank), sent,
                     name("to_right", rank - 1, ring));
      expect_arrival(name("from_right", rank, ring), got.result<Doubles>(1, rank), sent,
                     name("to_left", rank + 1, ring));
    }
  };
  return test;
}

Case shift(Random& random, Ring ring, const std::string& mode) {
  Case test = call("shift_" + mode, ring);
  Sent sent;
  for (int rank = 0; rank < ring.ranks; ++rank) {
    const Doubles& to_right = sent[name("to_right", rank, ring)] = random.reals(ring.length, 0, 9);
    test.arguments_by_rank.push_back({to_right, output<double>(ring.length)});
  }
  test.expect = [=](const Outcome& got) {
    for (int rank = 0; rank < ring.ranks; ++rank) {
      expect_arrival(name("from_left", rank, ring), got.result<Doubles>(0, rank), sent,
                     name("to_right", rank - 1, ring));
    }
    const double bytes = ring.ranks * ring.length * sizeof(double);
    if (const double in_mode = got.total(mode + "_bytes"); ring.ranks > 1 && in_mode < bytes) {
      wrong(text("the data arrived, but only ", in_mode, " of its ", bytes, " bytes went by ", mode,
                 " sends\nMPI_Send, MPI_Isend and MPI_Sendrecv use the standard mode."));
    }
  };
  return test;
}

Cost message_times(Spec& spec, const Case& test) {
  return spec.time(test).largest("virtual_seconds") / network.seconds(wide.length * sizeof(double));
}

void specify_modes(Spec& spec) {
  for (const char* mode : {"buffered", "synchronous", "ready"}) {
    for (const Ring ring : rings) spec.check(shift(spec.random, ring, mode));
    measure_worst(spec, "message_times", message_times(spec, shift(spec.random, wide, mode)));
  }
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  parts["repair"] = [](Spec& spec) {
    for (const Ring ring : rings) spec.check(exchange(spec.random, ring));
    spec.measure("message_times", message_times(spec, exchange(spec.random, wide)));
  };
  parts["modes"] = specify_modes;
}
