// What lab 15 asks for.
#include <algorithm>

#include "checks/cases.hpp"
#include "oracles.hpp"
#include "sharing.hpp"

namespace parlabs {
namespace {

// An event of a trace is 3 * core + access.
Case protocol(const std::string& label, int cores, const std::vector<Ints>& traces) {
  const auto expect = [=](const Outcome& got) {
    const auto table = got.result<std::vector<Step>>();
    for (const Ints& trace : traces) {
      Caches caches(table, cores);
      for (const int event : trace) caches.run(event / 3, static_cast<Access>(event % 3));
    }
  };
  return {.label = label, .function = "transitions", .expect = expect};
}

void specify_protocol(Spec& spec) {
  std::vector<Ints> traces = {{}};
  for (std::size_t next = 0; traces[next].size() < 4; ++next) {
    for (int event = 0; event < 6; ++event)
      traces.emplace_back(Ints(traces[next])).push_back(event);
  }
  spec.check(protocol("every trace of up to 4 steps on 2 cores", 2, traces));
  spec.check(protocol("a fresh trace on 5 cores", 5, {spec.random.integers(2000, 0, 14)}));
}

Case counting(Random& random, int n, int threads) {
  const Ints bases = random.integers(n, 0, kinds - 1);
  Ints counts(kinds);
  for (const int base : bases) ++counts[base];
  return team_case("count_bases", count_of(n, "base"), threads, {bases, threads},
                   expecting("counts", counts));
}

// The last quarter of the starts takes four fifths of the steps.
Case stepping(Random& random, int n, int threads) {
  Ints starts;
  Ints steps;
  for (int i = 0; i < n; ++i) {
    const int last = starts.empty() ? 1 : starts.back();
    const int least = i < n / 4 * 3 ? 1 + 24 * i / n : 50'000;
    starts.push_back(std::max(last, least) + (least < 50'000 ? 0 : random.integer(0, 20)));
    steps.push_back(collatz_steps(starts.back()));
  }
  return team_case("all_steps", count_of(n, "start"), threads, {starts, threads, output<int>(n)},
                   expecting("steps", steps));
}

// `cost` is budgeted for each 1,000 elements.
void specify_loop(Spec& spec, Case (*make)(Random&, int, int), int n, Workload workload,
                  const char* cost) {
  constexpr int small[][2] = {{1, 1}, {5, 1}, {2, 2}, {0, 2}, {2, 3}, {17, 3}, {67, 5}, {331, 8}};
  for (const auto [size, threads] : small) spec.check(make(spec.random, size, threads));
  spec.counts_cache_lines = true;
  const Timed many =
      spec.speedup(make(spec.random, n, 1), make(spec.random, n, spec.team), workload);
  spec.measure(cost, many.total(cost) / (n / 1000.0));
}

}  // namespace
}  // namespace parlabs

void parlabs_specify(parlabs::Parts& parts) {
  using namespace parlabs;
  parts["msi"] = specify_protocol;
  parts["counters"] = [](Spec& spec) {
    constexpr int n = 300'007;
    specify_loop(spec, counting, n, {.plain_steps = 3 * n, .input_bytes = n * sizeof(int)},
                 "transfers");
  };
  parts["chunks"] = [](Spec& spec) {
    constexpr int n = 20'011;
    specify_loop(spec, stepping, n, {.plain_steps = 80 * n, .credited_loops = 4},
                 "false_transfers");
  };
}
