#include "bench/both_clocks.hpp"

#include "bench/measure.hpp"
#include "checks/cores.hpp"
#include "checks/wall_clock.hpp"
#include "models/cache_lines.hpp"
#include "process/fault.hpp"

namespace parlabs {
namespace {

constexpr int most_attempts = 5;

Case on(int threads, Case call) {
  call.workers = threads;
  return call;
}

void require_right(const Run& run) {
  if (!run.output_holds()) throw Fault((run.wrong ? run.wrong : run.stop)->message);
}

}  // namespace

std::vector<int> real_thread_counts() {
  std::vector<int> counts = teams_below(usable_cores() + 1);
  if (counts.empty()) throw Fault("a real speedup needs two cores, and this process may use one");
  return counts;
}

BothClocks::BothClocks(const Submission& submission, bool counts_cache_lines)
    : submission_(submission),
      clock_(counts_cache_lines ? with_cache_lines(*model_.clock) : *model_.clock) {
  clock_.limits = wall_limits;
}

fs::path BothClocks::built_for(const Stage& stage) const {
  if (!stage.fault.empty()) throw Fault(stage.fault);
  const Build built = build_program(submission_, model_, stage.recipe);
  if (!built.program) throw Fault(built.findings.front().message);
  return *built.program;
}

Outcome BothClocks::run(const Case& call, const Stage& stage, const fs::path& program) const {
  const Run done = run_cases({call}, model_, stage, program, submission_);
  require_right(done);
  return done.outcomes.front();
}

Outcome BothClocks::on_the_clock(const Case& call, int threads) const {
  return run(on(threads, call), clock_, modelled_);
}

double BothClocks::virtual_speedup(const Calls& calls, int threads) const {
  return on_the_clock(calls.alone, 1).largest("virtual_seconds") /
         on_the_clock(calls.together, threads).largest("virtual_seconds");
}

double BothClocks::real_speedup(const Calls& calls, const Calls& warm_up, int threads) const {
  Spec spec(0);
  spec.check(on(1, warm_up.alone));
  spec.check(on(threads, warm_up.together));
  spec.speedup(on(1, calls.alone), on(threads, calls.together), 1);
  const auto launch = [&](const std::vector<Case>& cases) {
    return run_cases(cases, model_, *model_.wall, real_, submission_);
  };
  for (int attempt = 0; attempt < most_attempts; ++attempt) {
    const WallSpeedup real = measure_speedup(spec, {launch}, 0);
    if (real.failed) require_right(*real.failed);
    if (!real.disturbed) return real.value;
  }
  throw Fault("other work keeps the cores busy, so no real speedup can be measured");
}

double BothClocks::native_seconds(const Case& call) const {
  return median_of_five(
      [&] { return run(on(1, call), *model_.wall, real_).largest("wall_seconds"); });
}

double BothClocks::clock_seconds(const Case& call, int threads) const {
  return median_of_five([&] { return on_the_clock(call, threads).largest("wall_seconds"); });
}

}  // namespace parlabs
