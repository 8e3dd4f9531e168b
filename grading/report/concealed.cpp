// What a student may see of a report whose checks the instructor has hidden.
#include <algorithm>

#include "report/report.hpp"

namespace parlabs {
namespace {

// A message can quote an input or a result, and even a line number can be made to spell one.
Finding outline_of(const Finding& finding) {
  return {finding.kind, std::string(name_of(finding.kind)), {}, "", finding.severity};
}

void conceal(CheckReport& check) {
  for (Item& item : check.items) {
    std::erase_if(item.findings, [](const Finding& finding) { return !finding.is_error(); });
    item.findings.resize(std::min<std::size_t>(item.findings.size(), 1));
    for (Finding& finding : item.findings) finding = outline_of(finding);
    if (item.status == Status::error) item.note = "not graded";
    if (item.status == Status::passed) item.note.clear();  // a GPU's names its input
    item.figures.clear();
    item.printed.clear();
    item.wall_seconds.reset();
  }
  check.notes = {"Your instructor has hidden this check's details."};
}

}  // namespace

Report concealed(Report report) {
  if (std::ranges::none_of(report.checks, &CheckReport::hidden)) return report;
  // `safety` runs the cases of `output`, so its findings would show them too.
  const bool cases_hidden = report[Check::output].hidden;
  for (CheckReport& check : report.checks) {
    if (check.hidden || (check.check == Check::safety && cases_hidden)) conceal(check);
  }
  if (cases_hidden || report[Check::time].hidden) report.drawings.clear();
  // A view is of the case that failed, whichever check that belongs to.
  if (cases_hidden || report[Check::safety].hidden || report[Check::time].hidden) {
    report.observed.clear();
  }
  report.seed.reset();
  report.repeat.clear();
  report.debug.clear();
  return report;
}

}  // namespace parlabs
