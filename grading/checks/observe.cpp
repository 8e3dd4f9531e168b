#include "checks/observe.hpp"

#include <algorithm>

#include "checks/build.hpp"
#include "checks/part_model.hpp"
#include "checks/scaling.hpp"
#include "process/strings.hpp"
#include "views/cuda_views.hpp"
#include "views/mpi_views.hpp"
#include "views/openmp_timeline.hpp"

namespace parlabs {
namespace {

// The case that the feedback is about, or else the one that the speed is judged on.
Case case_to_show(const Spec& spec, const PartReport& verdict) {
  const std::vector<Case> checked = spec.cases_of("");
  for (const Check check : {Check::safety, Check::output, Check::time}) {
    if (!verdict.items.contains(check)) continue;
    const std::vector<Case>& cases = check == Check::time ? spec.timed_cases : checked;
    for (const Finding& finding : verdict.items.at(check).findings) {
      const auto named = std::ranges::find(cases, finding.input, &Case::label);
      if (finding.is_error() && named != cases.end()) return *named;
    }
  }
  if (spec.speedup_pair) return spec.timed_cases[spec.speedup_pair->many];
  if (!spec.timed_cases.empty()) return spec.timed_cases.back();
  return checked.empty() ? spec.checked_cases.back() : checked.back();
}

// Open MPI matches wildcards in another order than the clock, so a deadlock may show only there.
std::vector<View> deadlock_off_the_clock(const Subject& subject, const Model& model,
                                         const Case& shown) {
  const auto is_stuck = [](const Finding& finding) {
    return finding.is_error() && (finding.kind == Kind::deadlock || finding.kind == Kind::mismatch);
  };
  if (!model.clock ||
      std::ranges::none_of(subject.verdict.items.at(Check::safety).findings, is_stuck)) {
    return {};
  }
  const Stage stage = traced(model.checked);
  const fs::path program = build_program(subject.submission, model, stage.recipe).program.value();
  return deadlock_views(run_cases({shown}, model, stage, program, subject.submission).traces);
}

}  // namespace

std::optional<PartViews> observe(const Subject& subject) {
  const Submission& submission = subject.submission;
  if (subject.verdict.items.at(Check::build).status != Status::passed) return std::nullopt;
  if (!model_named(submission.part.model).has_views) return std::nullopt;
  const Spec spec = subject.specify(std::nullopt);
  const Model model = model_for(submission.part, spec);
  const Stage stage = traced(model.clock.value_or(model.checked));
  if (!stage.fault.empty()) throw Fault(stage.fault);
  const Build built = build_program(submission, model, stage.recipe);
  if (!built.program) return std::nullopt;
  if (banned_symbol(built.object, model.clock_bans, submission.source)) return std::nullopt;
  const Case shown = case_to_show(spec, subject.verdict);
  const Run run = run_cases({shown}, model, stage, *built.program, submission);

  std::vector<View> views;
  if (model.workers_are_ranks) {
    views = deadlock_views(run.traces);
    if (views.empty()) views = deadlock_off_the_clock(subject, model, shown);
    append(views, rank_views(run.traces));
  }
  append(views, openmp_timelines(run.traces));
  append(views, scaling_views(subject, model, *built.program));
  append(views, cuda_views(run.traces, std::bind_front(&Submission::file_at, &submission)));
  if (views.empty()) return std::nullopt;
  return PartViews{submission.part.name, shown.label, std::move(views)};
}

}  // namespace parlabs
