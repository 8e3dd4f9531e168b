// What lab 27 asks for.

#include "calls.hpp"
#include "checks/cases.hpp"
#include "drawings.hpp"

namespace parlabs {
namespace {

void specify_pipeline(Spec& spec) {
  const Ints adder = {2, 1, 1, 1, 1, 1, 2};
  std::vector<std::pair<Ints, int>> runs = {{{3}, 2},    {{1, 2}, 1},    {{1, 3}, 3}, {{3, 1}, 3},
                                            {{1, 3}, 0}, {{1, 4, 2}, 5}, {adder, 4}};
  for (const int depth : {2, 4, 5, 9, 14}) {
    runs.emplace_back(spec.random.integers(depth, 1, 9), spec.random.integer(2, 40));
  }
  for (const auto& [stages, items] : runs) {
    spec.check(timing("plain_time", stages, items, run_stages(stages, items, 1).end));
    spec.check(timing("pipelined_time", stages, items, run_stages(stages, items, items).end));
    spec.check(charting(stages, items));
  }
  spec.check(timing("plain_time", adder, 1000, 9000));
  spec.check(timing("pipelined_time", adder, 1000, 2007));
  const Ints shown = {1, 2, 1, 3, 1};
  const Added chart = spec.check(charting(shown, 6));
  spec.draw("pipeline", [=] { return stage_chart(shown, chart->result<Ints>()); });
}

void specify_predictor(Spec& spec) {
  // An upper-case letter is a taken branch, and the letters stand for the addresses 0, 1, 2...
  const auto spelled = [](std::string_view letters) {
    Trace trace;
    for (const char letter : letters) trace.push_back({letter % 32 - 1, letter < 'a'});
    return trace;
  };
  for (const char* one : {"A", "", "AAAaAAAa", "AAAAAaaaa", "aaaaAAAA", "AaAaAa", "AAAaaAaA"}) {
    spec.check(predicting(spelled(one), 1, 0));
  }
  for (const int counters : {4, 2}) spec.check(predicting(spelled("AcAcAbcAc"), counters, 0));
  for (const int bits : {1, 2}) spec.check(predicting(spelled("AaAaAaBBaAa"), 4, bits));
  for (const auto& [counters, bits] : {std::pair{8, 0}, {5, 0}, {16, 3}, {7, 2}, {4, 5}, {64, 8}}) {
    const Ints addresses = spec.random.integers(6, 0, 9999);
    Trace trace;
    for (const int which : spec.random.integers(150, 0, 5)) {
      trace.push_back({addresses[which], spec.random.integer(0, 6) <= which});
    }
    spec.check(predicting(trace, counters, bits));
  }
}

void specify_issue(Spec& spec) {
  const Instruction free{0, 3, none, none};
  const Instruction other{1, 2, none, none};
  for (const int width : {1, 2}) {
    for (const Program& program :
         {Program{free, free, free}, {}, {free, {0, 1, 0, none}}, {free, {0, 1, none, 0}, free}}) {
      spec.check(issuing(program, {width, 1, false}));
    }
  }
  for (const Core core : {Core{1, 2, false}, {2, 2, false}, {2, 2, true}, {2, 3, true}}) {
    spec.check(issuing({other, other, other, free, {0, 1, 3, 3}}, core));
  }
  for (int i = 0; i < 16; ++i) {
    const Core core{spec.random.integer(1, 4), 1 + i / 4, i % 2 == 1};
    spec.check(issuing(tangle(spec.random, 10 + 2 * i, core.threads), core));
  }

  Random same_for_all(3);
  const Program shown = tangle(same_for_all, 40, 4);
  const Core fine{3, 4, false};
  const Core simultaneous{3, 4, true};
  const Added in_turn = spec.check(issuing(shown, fine));
  const Added together = spec.check(issuing(shown, simultaneous));
  spec.draw("issue", [=] {
    Timeline chart{"cycles"};
    add_slots(chart, "fine-grained", fine, shown, in_turn->result<Ints>());
    add_slots(chart, "simultaneous", simultaneous, shown, together->result<Ints>());
    return Picture{"Your schedules of one program, with a colour for each thread", chart};
  });
}

void specify_chain(Spec& spec) {
  for (const int n : {1, 2, 3, 4, 5, 0, 7, 8, 9, 12, 15, 16, 17, 31, 32, 33, 67, 130}) {
    spec.check(evaluating(spec.random, n, {2, 1, -1, 0, spec.random.real(-2, 2)}));
  }
  spec.check(evaluating(spec.random, 4999, {1.001, -0.999}));
  // The coefficients fit the first cache, and so near to 1 every one of them counts.
  spec.measure("gain", spec.against_baseline("one_chain", [](Random& random) {
    return evaluating(random, 2051, random.reals(96, 0.999, 1.001));
  }));
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  parts["pipeline"] = parlabs::specify_pipeline;
  parts["predictor"] = parlabs::specify_predictor;
  parts["issue"] = parlabs::specify_issue;
  parts["chain"] = parlabs::specify_chain;
}
