#include "report/execution.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "process/strings.hpp"
#include "process/words.hpp"
#include "report/cost_tables.hpp"
#include "report/text.hpp"

namespace parlabs {

void Execution::add(const std::vector<Finding>& more) {
  append(findings, more);
  std::ranges::stable_sort(findings, {}, &Finding::severity);
}

Status Execution::status() const {
  return std::max(status_of(findings), exit_code == 0 ? Status::passed : Status::failed);
}

std::string costs_text(const Execution& execution) {
  return kernel_table(execution) + message_table(execution) + thread_table(execution);
}

std::vector<std::pair<std::string, Finding>> labelled_findings(const Execution& execution) {
  std::vector<std::pair<std::string, Finding>> labelled;
  for (Finding finding : execution.findings) {
    const bool is_warning = finding.kind == Kind::compile_error && !finding.is_error();
    const std::string label(is_warning ? "compiler" : name_of(finding.kind));
    if (finding.message.starts_with(label + ": ")) finding.message.erase(0, label.size() + 2);
    labelled.emplace_back(label, std::move(finding));
  }
  return labelled;
}

std::string verdict_text(const Execution& execution) {
  const auto errors = std::ranges::count_if(execution.findings, &Finding::is_error);
  std::string verdict = execution.status() == Status::error ? "Not checked to the end"
                        : errors == 0                       ? "No errors found"
                                                            : count_of(errors, "error");
  if (execution.exit_code && !execution.cut_short) {
    verdict += fmt::format(". The program ended with status {}, after {} s with the checkers on",
                           *execution.exit_code, rounded(execution.metrics.at("wall_seconds")));
  } else if (execution.exit_code && errors == 0) {
    verdict += text(". The program ended with status ", *execution.exit_code);
  }
  return verdict + '.';
}

std::string execution_text(const Execution& execution) {
  std::string page = "== parlabs run\n" + costs_text(execution);
  for (const auto& [label, finding] : labelled_findings(execution))
    page += finding_text(label, finding);
  return harmless(page) + verdict_text(execution) + '\n';
}

}  // namespace parlabs
