// For grader.cpp: programs of calls of MPI_Reduce, and what each leaves in its variables.
#pragma once

#include <algorithm>
#include <numeric>

#include "checks/cases.hpp"
#include "predict.hpp"

namespace parlabs {

constexpr int variables = 4;
constexpr const char* names[] = {"a", "b", "c", "d"};
constexpr const char* operator_names[] = {"sum", "min", "max"};

struct Program {
  int ranks;
  int steps;
  std::vector<ReduceCall> calls{};  // one rank after another, like the values
  Ints values{};

  // Traces a variable back to the last call that wrote it.
  int value(int rank, int variable, int step) const {
    if (step-- == 0) return values[rank * variables + variable];
    const ReduceCall& call = calls[rank * steps + step];
    if (call.root != rank || call.receive != variable) return value(rank, variable, step);
    Ints sent(ranks);
    for (int from = 0; from < ranks; ++from) {
      sent[from] = value(from, calls[from * steps + step].send, step);
    }
    std::ranges::sort(sent);
    const int by_operator[] = {std::reduce(sent.begin(), sent.end()), sent.front(), sent.back()};
    return by_operator[static_cast<int>(call.op)];
  }

  std::string listing() const {
    std::string lines;
    for (int rank = 0; rank < ranks; ++rank) {
      const auto own = values.begin() + rank * variables;
      lines +=
          text("\nrank ", rank, " starts with a, b, c, d = ", listed(Ints(own, own + variables)));
      for (int step = 0; step < steps; ++step) {
        const ReduceCall& call = calls[rank * steps + step];
        lines += text("; ", operator_names[static_cast<int>(call.op)], " ", names[call.send], "->",
                      names[call.receive], " to ", call.root);
      }
    }
    return lines;
  }
};

inline Program random_program(Random& random, int ranks, int steps) {
  Program program{ranks, steps, {}, random.integers(ranks * variables, -9, 9)};
  const Ints operators = random.integers(steps, 0, 2);
  const Ints roots = random.integers(steps, 0, ranks - 1);
  for (int i = 0; i < ranks * steps; ++i) {
    const int send = random.integer(0, variables - 1);
    program.calls.push_back({send, (send + random.integer(1, variables - 1)) % variables,
                             static_cast<Operator>(operators[i % steps]), roots[i % steps]});
  }
  return program;
}

}  // namespace parlabs
