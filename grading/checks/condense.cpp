#include "checks/condense.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

namespace parlabs {

std::vector<Execution::Line> costs_by_line(const std::vector<Record::LineCost>& costs, int call) {
  std::vector<Execution::Line> lines;
  std::map<std::tuple<std::string, std::string, int>, std::size_t> indices;
  for (const auto& [name, value, its_call, place, kernel] : costs) {
    if (its_call != call) continue;
    const auto [index, is_new] =
        indices.try_emplace({kernel, place.file, place.line}, lines.size());
    if (is_new) lines.push_back({kernel, place});
    lines[index->second].costs[name] += value;
  }
  return lines;
}

std::vector<Finding> distinct_findings(std::vector<Record::Noted> noted,
                                       std::size_t most_of_a_kind) {
  std::ranges::stable_sort(noted, {}, [](const Record::Noted& one) {
    return std::pair(one.finding.severity, one.call);
  });
  using Places = std::set<std::pair<std::string, int>>;
  std::set<std::pair<Kind, Places>> seen;
  std::map<Kind, std::size_t> counts;
  std::vector<Finding> findings;
  for (auto& [call, finding] : noted) {
    Places lines;
    for (const Location& location : finding.locations) lines.emplace(location.file, location.line);
    if (seen.emplace(finding.kind, lines).second && ++counts[finding.kind] <= most_of_a_kind) {
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

}  // namespace parlabs
