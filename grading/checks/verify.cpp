#include "checks/verify.hpp"

#include <algorithm>
#include <cmath>

#include "checks/grade.hpp"
#include "checks/lab_files.hpp"
#include "checks/starter_points.hpp"
#include "checks/variant_grading.hpp"
#include "process/fault.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"
#include "report/text.hpp"
#include "toolchain/cache.hpp"

namespace parlabs {
namespace {

Claim claim(const std::string& name, bool holds, const std::string& evidence) {
  return {name, holds ? "" : evidence};
}

bool builds_cleanly(const Report& report) {
  return std::ranges::all_of(report[Check::build].items, [](const Item& item) {
    return item.status == Status::passed && item.findings.empty();
  });
}

Claim judge_variant(const Variant& variant, const PartReport& report, std::uint64_t seed) {
  const std::string expected =
      variant.check ? text(name_of(*variant.check), " finds ", variant.finding) : "full marks";
  return claim(text(variant.part->name, ", ", variant.name, ": ", expected),
               is_as_declared(variant, report), evidence_of(report, seed));
}

// Notes how near to its budgets one answer came.
void update_margins(std::vector<Margin>& margins, const Item& time, bool is_right) {
  for (const Figure& figure : time.figures) {
    if (figure.met() != is_right) continue;
    Margin& margin = *std::ranges::find_if(margins, [&](const Margin& candidate) {
      return candidate.part == time.part && candidate.budget.name == figure.budget.name;
    });
    std::optional<double>& nearest = is_right ? margin.nearest_pass : margin.nearest_miss;
    const auto distance = [&](double value) { return std::abs(value - figure.budget.bound); };
    if (!nearest || distance(figure.value) < distance(*nearest)) nearest = figure.value;
  }
}

void verify_into(Verification& result, const Lab& lab, std::uint64_t seed) {
  const std::vector<Variant> variants = load_variants(lab);
  const Snapshot files = take_snapshot(lab, lab.folder / "solution", Links::followed);
  const Memo unsolved = unsolved_memo(lab);
  Report starter;
  Report solution;
  std::vector<PartReport> reports(variants.size());
  Tasks tasks = {[&] { starter = grade_lab({}, lab.folder, {}, {seed}); },
                 [&] { solution = grade_lab({}, lab.folder, {.solution = true}, {seed}); }};
  for (std::size_t index = 0; index < variants.size(); ++index) {
    tasks.emplace_back([&, index] {
      reports[index] = grade_variant(lab, files, variants[index], seed, variants[index].check);
    });
  }
  run_together(tasks);
  if (starter.score() == 0) unsolved.keep("");  // which spares a release the same work

  result.claims = {
      {"the lab's files are whole", joined(objections_to_files(lab, variants), "\n")},
      claim("the starter builds without warnings, scores 0 and says what to do next",
            builds_cleanly(starter) && starter.score() == 0 && !starter.next_steps.empty() &&
                contains(starter.next_steps.front(), "TODO"),
            report_text(starter)),
      claim("the solution builds without warnings and scores full marks",
            builds_cleanly(solution) && solution.status() == Status::passed &&
                solution.score() == lab.points(),
            report_text(solution))};
  if (!solution.drawings.empty() || !solution.undrawn.empty()) {
    result.claims.push_back({"the solution draws every picture", joined(solution.undrawn, "\n")});
  }

  for (const Part& part : lab.parts) {
    for (const Budget& budget : part.budgets) {
      if (budget.name != gpu_budget) result.margins.push_back({part.name, budget});
    }
  }
  for (const Item& time : solution[Check::time].items) update_margins(result.margins, time, true);
  for (const Item& time : starter[Check::time].items) update_margins(result.margins, time, false);
  for (std::size_t index = 0; index < variants.size(); ++index) {
    result.claims.push_back(judge_variant(variants[index], reports[index], seed));
    if (reports[index].items.contains(Check::time)) {
      update_margins(result.margins, reports[index].items.at(Check::time), !variants[index].check);
    }
  }
  Claim budgets{"every budget is missed by some slow answer"};
  for (const Margin& margin : result.margins) {
    if (!margin.nearest_miss)
      budgets.objection += text("not ", margin.part, ".", margin.budget.name, "\n");
  }
  result.claims.push_back(budgets);
}

}  // namespace

Verification verify_lab(const fs::path& folder, std::uint64_t seed) {
  Verification result{lab_id(folder)};
  try {
    verify_into(result, load_lab(folder), seed);
  } catch (const Fault& fault) {
    result.claims = {{"the lab can be read", fault.what()}};
  }
  prune_cache();
  return result;
}

}  // namespace parlabs
