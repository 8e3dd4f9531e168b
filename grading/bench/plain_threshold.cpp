#include "bench/plain_threshold.hpp"

#include <algorithm>
#include <limits>

#include "checks/build.hpp"
#include "checks/grader_module.hpp"
#include "checks/part_model.hpp"
#include "checks/wall_clock.hpp"

namespace parlabs {

std::optional<double> stopwatch_seconds(const Lab& lab, const Snapshot& solution,
                                        const Variant& answer, const PartReport& graded,
                                        std::uint64_t seed) {
  const Part& part = *answer.part;
  if (part.budgets.empty() || answer.check.value_or(Check::time) != Check::time) return {};
  const Spec spec = specify_part(lab, part, seed);
  const Model model = model_for(part, spec);
  const bool is_speedup =
      model.wall && has_speedup(part.budgets, spec) && workers_of_speedup(spec) <= most_local_ranks;
  if (!is_speedup && !(model.clock_is_cpu_time && part.budgets.size() == 1)) return {};
  const auto is_slow = [&](const Figure& figure) {
    return !figure.met() && (!is_speedup || figure.budget.name == speedup_budget);
  };
  if (answer.check && std::ranges::none_of(graded.items.at(Check::time).figures, is_slow))
    return {};

  const Stage& stage = is_speedup ? *model.wall : *model.clock;
  const Snapshot files = files_of(answer, solution);
  const Submission submission = submission_of(lab, part, files);
  const Build built = build_program(submission, model, stage.recipe);
  if (!built.program) throw Fault(built.findings.front().message);
  const Case& call = spec.timed_cases.at(is_speedup ? spec.speedup_pair->many : 0);
  double best = std::numeric_limits<double>::infinity();
  for (const Outcome& outcome :
       run_cases({call, call, call}, model, stage, *built.program, submission).outcomes) {
    best = std::min(best, outcome.largest("wall_seconds"));
  }
  return best;
}

}  // namespace parlabs
