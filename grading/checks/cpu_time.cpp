#include "checks/cpu_time.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "checks/budgets.hpp"
#include "checks/diagnostics.hpp"
#include "checks/second_tries.hpp"
#include "process/strings.hpp"

namespace parlabs {

std::optional<Finding> choice_of_instruction_set(const Source& source) {
  for (const char* words :
       {"GCC target", "target(\"", "target (\"", "__target__", "target_clones"}) {
    if (std::vector<Location> use = first_use(words, source); !use.empty()) {
      return Finding{Kind::forbidden,
                     source.name + " chooses its own instruction set\n" +
                         "Remove that. The budgets are set for the vectors of 16 bytes that every "
                         "processor has.",
                     std::move(use)};
    }
  }
  return std::nullopt;
}

std::optional<Run> judge_cpu_time(const std::vector<Budget>& budgets, Spec& spec,
                                  const Launcher& launch, const std::vector<Location>& remarks,
                                  Item& item) {
  // The small cases warm the process up, and show what only the optimiser breaks.
  std::vector<Case> cases = spec.cases_of("");
  const auto warm_up = std::ssize(cases);
  append(cases, spec.timed_cases);

  // Where a process's data happens to lie can slow all of its pairs, so a miss gets new processes.
  constexpr int attempts = 3;
  Item judged;
  for (int attempt = 0; attempt < attempts; ++attempt) {
    Run run = launch(cases);
    if (run.wrong) {
      run.wrong->message +=
          "\nThis is the optimised build, in which g++ relies on each `omp simd` and `__restrict`.";
    }
    if (!run.output_holds()) return run;
    run.outcomes.erase(run.outcomes.begin(), run.outcomes.begin() + warm_up);
    judged = {};
    judge_budgets(budgets, spec, std::move(run), judged);
    if (!judged.findings.empty()) continue;
    if (attempt > 0) ++second_tries_that_passed;
    break;
  }
  if (!judged.findings.empty()) judged.findings.front().locations = remarks;
  append(item.figures, judged.figures);
  append(item.findings, judged.findings);
  return std::nullopt;
}

}  // namespace parlabs
