#include "checks/wall_clock.hpp"

#include <algorithm>

#include "checks/budgets.hpp"
#include "checks/cores.hpp"
#include "process/fault.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

constexpr int pairs = 11;
constexpr int attempts = 3;

// Other inputs warm the process up, so that no answer can be remembered for the timed one.
std::vector<Case> with_warm_up(const Spec& spec, const Case& timed) {
  std::vector<Case> cases;
  std::ranges::copy_if(spec.checked_cases, std::back_inserter(cases), [&](const Case& other) {
    return other.workers == timed.workers && other.build.empty();
  });
  cases.push_back(timed);
  return cases;
}

bool has_free_cpus_between_commands(int count) {
  const ProcessSlot slot;
  return has_free_cpus(count);
}

WallSpeedup median_of_pairs(const Spec& spec, const Launcher& launch) {
  const Spec::Pair& pair = *spec.speedup_pair;
  const std::vector<Case> on_one = with_warm_up(spec, spec.timed_cases[pair.one]);
  const std::vector<Case> on_many = with_warm_up(spec, spec.timed_cases[pair.many]);
  const Quiet quiet;
  std::vector<double> ratios;
  int disturbed = 0;
  while (ratios.size() < pairs) {
    Run one = launch(on_one);
    if (!one.output_holds()) return {.failed = std::move(one)};
    disturbed += has_free_cpus_between_commands(on_many.back().workers) ? 0 : 1;
    Run many = launch(on_many);
    if (!many.output_holds()) return {.failed = std::move(many)};
    // CPU time is what one core would take, even if the code starts a team of its own, and
    // neither a sleep nor a busy machine adds to it.
    ratios.push_back(one.outcomes.back().total("cpu_seconds") /
                     many.outcomes.back().largest("wall_seconds"));
  }
  std::ranges::sort(ratios);
  if (ratios.front() == 0) {
    throw Fault("this machine's CPU clock is too coarse to time a call. Use --clock virtual.");
  }
  return {.value = ratios[pairs / 2], .disturbed = disturbed > pairs / 3};
}

void label_as_wall_clock(Budget& budget) {
  constexpr std::string_view modelled = "virtual ";
  if (budget.label.starts_with(modelled)) budget.label.erase(0, modelled.size());
  budget.label.insert(0, "wall-clock ");
}

// The lab's advice and lines are about faults that the model sees.
void blame_what_the_model_misses(Budget& budget, double modelled) {
  budget.show.clear();
  budget.advice = text("The virtual clock gives ", rounded(modelled),
                       ", so the work is well shared out. Look for what "
                       "only real cores feel: printing, threads that keep writing to neighbouring "
                       "elements, strided reads, and many tiny tasks.");
}

}  // namespace

bool has_speedup(const std::vector<Budget>& budgets, const Spec& spec) {
  return spec.speedup_pair && std::ranges::count(budgets, speedup_budget, &Budget::name) != 0;
}

void require_cores_for(const Spec& spec) {
  const int needed = spec.timed_cases[spec.speedup_pair->many].workers;
  if (const int cores = usable_cores(); cores < needed) {
    throw Fault(text("the wall clock needs ", count_of(needed, "core"), " for this part, and this ",
                     "process may use ", cores,
                     ". Grade on a larger machine, or with --clock "
                     "virtual."));
  }
}

WallSpeedup measure_speedup(const Spec& spec, const Launcher& launch, double enough) {
  WallSpeedup best;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    WallSpeedup next = median_of_pairs(spec, launch);
    if (next.failed || next.value >= enough) return next;
    // One quiet attempt is enough to believe a miss.
    best = {.value = std::max(best.value, next.value),
            .disturbed = next.disturbed && (attempt == 0 || best.disturbed)};
  }
  return best;
}

std::optional<Run> judge_on_the_wall_clock(std::vector<Budget> budgets, Spec& spec, Run modelled,
                                           const Launcher& launch, Item& item) {
  Budget& budget = *std::ranges::find(budgets, speedup_budget, &Budget::name);
  take_outcomes(spec, modelled);
  const WallSpeedup real = measure_speedup(spec, launch, budget.bound);
  if (real.failed) return real.failed;
  const Figure figure{budget, real.value * spec.speedup_pair->shared_work()};
  if (real.disturbed && !figure.met()) {
    throw Fault(
        "other work on this machine disturbed the wall clock. Grade again when it is idle, or with "
        "--clock virtual.");
  }
  if (const Figure model{budget, spec.costs.at(speedup_budget)()}; model.met()) {
    blame_what_the_model_misses(budget, model.value);
  }
  label_as_wall_clock(budget);
  spec.measure(speedup_budget, figure.value);
  judge_budgets(budgets, spec, std::move(modelled), item);
  return std::nullopt;
}

}  // namespace parlabs
