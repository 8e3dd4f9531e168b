#include "checks/scaling.hpp"

#include <algorithm>

#include "checks/budgets.hpp"
#include "checks/condense.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"
#include "report/text.hpp"
#include "views/openmp_speedup.hpp"

namespace parlabs {
namespace {

const Figure* graded_speedup(const PartReport& verdict) {
  const auto time = verdict.items.find(Check::time);
  if (time == verdict.items.end()) return nullptr;
  for (const Figure& figure : time->second.figures) {
    if (figure.budget.name == speedup_budget) return &figure;
  }
  return nullptr;
}

// From the timed cases as they were graded, so that the curve ends in the graded figure.
Scaling ends_of_curve(Spec& spec, Run timed) {
  take_outcomes(spec, timed);
  const auto& [one, many, shared_work] = *spec.speedup_pair;
  Scaling scaling{.credited = shared_work()};
  for (const std::size_t call : {one, many}) {
    scaling.seconds[spec.timed_cases[call].workers] =
        spec.timed_outcomes[call]->largest("virtual_seconds");
  }
  for (const Outcome::Measure& measure : spec.timed_outcomes[many]->measures) {
    scaling.costs[measure.name] = measure.value;
  }
  scaling.lines = costs_by_line(timed.line_costs, static_cast<int>(many));
  return scaling;
}

}  // namespace

Calls calls_of(const Spec& spec) {
  return {spec.timed_cases[spec.speedup_pair->one], spec.timed_cases[spec.speedup_pair->many]};
}

std::vector<int> teams_below(int team) {
  std::vector<int> teams;
  for (int threads = 2; threads < team; threads *= 2) teams.push_back(threads);
  return teams;
}

std::vector<View> scaling_views(const Subject& subject, const Model& model,
                                const fs::path& program) {
  const Figure* graded = graded_speedup(subject.verdict);
  if (subject.submission.part.model != "openmp" || graded == nullptr) return {};
  Spec spec = subject.specify(std::nullopt);
  if (!spec.speedup_pair) return {};
  const Case timed_case = calls_of(spec).together;
  std::vector<Case> smaller;
  for (const int team : teams_below(timed_case.workers)) {
    // A grader that does not follow Spec::team has only the graded team to show.
    Case call = calls_of(subject.specify(team)).together;
    if (call.workers == team) smaller.push_back(std::move(call));
  }
  spec.timed_cases.resize(spec.speedup_pair->many + 1);
  const auto launch = [&](const std::vector<Case>& cases) {
    return run_cases(cases, model, *model.clock, program, subject.submission);
  };
  Run timed;
  Run between;
  run_together({[&] { timed = launch(spec.timed_cases); }, [&] { between = launch(smaller); }});
  if (!timed.output_holds()) return {};

  Scaling scaling = ends_of_curve(spec, std::move(timed));
  for (std::size_t call = 0; !between.wrong && call < between.outcomes.size(); ++call) {
    scaling.seconds[smaller[call].workers] = between.outcomes[call].largest("virtual_seconds");
  }
  std::vector<View> views = openmp_speedup(scaling);
  for (View& view : views) {
    view.caption +=
        text(" Graded, with ", timed_case.label, ": ", graded->budget.label, " ",
             rounded(graded->value), ", for a budget of ", bound_text(graded->budget), ".");
  }
  return views;
}

}  // namespace parlabs
