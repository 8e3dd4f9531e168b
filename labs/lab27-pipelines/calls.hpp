// For grader.cpp: the cases of lab 27's functions, and their feedback.
#pragma once

#include <algorithm>
#include <cmath>

#include "checks/cases.hpp"
#include "oracles.hpp"

namespace parlabs {

using Program = std::vector<Instruction>;
using Trace = std::vector<Branch>;

inline Case on_stages(const std::string& function, const Ints& stages, int items,
                      Expectation expect) {
  return {.label = text("stages = ", listed(stages), ", items = ", items),
          .function = function,
          .arguments = {stages, items, Ints{}},
          .expect = std::move(expect)};
}

inline Case timing(const std::string& function, const Ints& stages, int items, int time) {
  return on_stages(function, stages, items, expecting(function, time));
}

inline Case charting(const Ints& stages, int items) {
  return on_stages("entry_times", stages, items, [=](const Outcome& got) {
    const int depth = stages.size();
    const Ints lengths = got.result<Ints>(1);
    expect_equal("the number of rows of entry_times", lengths.size(), items);
    for (const int length : lengths) expect_equal("the length of a row", length, depth);
    const Ints times = got.result<Ints>();
    const Ints right = run_stages(stages, items, depth).entries;
    const int at = std::ranges::mismatch(times, right).in1 - times.begin();
    if (at == std::ssize(right)) return;
    wrong(text("item ", at / depth, " enters stage ", at % depth, " at ", times[at], ", expected ",
               right[at], "\nIt enters as soon as its own work in the stage before is done, and ",
               "the item ahead has left this one. To be done there is not yet to have left."));
  });
}

inline Case predicting(const Trace& trace, int counters, int history_bits) {
  Ints counter_of;
  for (int i = 0; i < std::ssize(trace); ++i) {
    int bits = trace[i].address;
    for (int back = 0; back < std::min(i, history_bits); ++back) {
      if (trace[i - 1 - back].taken) bits ^= 1 << back;
    }
    counter_of.push_back(bits % counters);
  }
  const auto expect = [=](const Outcome& got) {
    const Ints guesses = got.result<Ints>();
    expect_equal("the number of predictions", guesses.size(), trace.size());
    for (int i = 0; i < std::ssize(trace); ++i) {
      if ((guesses[i] != 0) == expected_taken(trace, counter_of, i)) continue;
      std::string seen;
      for (int j = 0; j < i; ++j) {
        if (counter_of[j] == counter_of[i]) seen += trace[j].taken ? " T" : " N";
      }
      wrong(text("branch ", i, ", at address ", trace[i].address, ", should be predicted as ",
                 guesses[i] != 0 ? "not taken" : "taken", "\nIt uses counter ", counter_of[i],
                 ", which starts at 1 and has seen", seen.empty() ? " no branch yet" : seen, "."));
    }
  };
  return {.label = text("a trace of ", trace.size(), ", counters = ", counters,
                        ", history_bits = ", history_bits),
          .function = "predict",
          .arguments = {trace, counters, history_bits},
          .expect = expect};
}

// Most instructions need one or two of the three before them in their thread.
inline Program tangle(Random& random, int length, int threads) {
  Program program;
  std::vector<Ints> earlier(threads, {none, none, none});
  for (const int thread : random.integers(length, 0, threads - 1)) {
    Ints& own = earlier[thread];
    const auto operand = [&] {
      return random.integer(0, 1) ? none : own.rbegin()[random.integer(0, 2)];
    };
    program.push_back({thread, random.integer(1, 4), operand(), operand()});
    own.push_back(program.size() - 1);
  }
  return program;
}

inline Case issuing(const Program& program, const Core& core) {
  const int n = program.size();
  std::string shown;
  for (const auto& [thread, latency, left, right] : program) {
    shown += (shown.empty() ? "" : ", ") + listed(Ints{thread, latency, left, right});
  }
  const auto expect = [=](const Outcome& got) {
    const Ints cycles = got.result<Ints>();
    expect_equal("the number of results", cycles.size(), n);
    const std::string context =
        n > 5 ? "" : text("\nThe program is {", shown, "},\nand you return ", listed(cycles), ".");
    const auto blame = [&](int i, const std::string& why) {
      wrong(text("instruction ", i, " is issued in cycle ", cycles[i], ", but ", why, context));
    };
    for (int i = 0; i < n; ++i) {
      if (cycles[i] < 0 || cycles[i] > 100 * n) blame(i, "the program does not run then");
    }
    for (int cycle = 0; n > 0 && cycle <= std::ranges::max(cycles); ++cycle) {
      for (int i = 0; i < n; ++i) {
        if (cycles[i] < cycle) continue;
        const std::string why = obstacle(program, core, cycles, i, cycle);
        if (cycles[i] == cycle && !why.empty()) blame(i, why);
        if (cycles[i] > cycle && why.empty()) blame(i, text("it could go in cycle ", cycle));
      }
    }
  };
  return {.label = text(count_of(n, "instruction"), ", width = ", core.width, ", threads = ",
                        core.threads, ", simultaneous = ", core.simultaneous ? "true" : "false"),
          .function = "issue_cycles",
          .arguments = {program, core},
          .expect = expect};
}

inline Case evaluating(Random& random, int n, const Doubles& points) {
  const Doubles c = random.reals(n, -1, 1);
  const auto expect = [=](const Outcome& got) {
    const auto values = got.result<Doubles>();
    for (std::size_t at = 0; at < points.size(); ++at) {
      Near sum{0, 0};
      double power = 1;
      for (const double* next = c.data() + n; next != c.data(); power *= points[at]) {
        const double term = *--next * power;
        sum = {sum.value + term, sum.tolerance + 1e-10 * std::abs(term)};
      }
      expect_near(text("the value at x = ", points[at]), values.at(at), sum);
    }
  };
  return {.label = count_of(n, "coefficient"),
          .function = "evaluate",
          .arguments = {c, points},
          .expect = expect};
}

}  // namespace parlabs
