#include "report/report.hpp"

#include <algorithm>
#include <array>

namespace parlabs {

std::string_view name_of(Status status) {
  constexpr std::array<std::string_view, 4> names = {"skipped", "passed", "failed", "error"};
  return names.at(static_cast<std::size_t>(status));
}

Status CheckReport::status() const {
  if (items.empty()) return Status::passed;
  return std::ranges::max_element(items, {}, &Item::status)->status;
}

std::optional<int> CheckReport::score() const {
  if (status() == Status::error) return std::nullopt;
  int total = 0;
  for (const Item& item : items) total += item.score();
  return total;
}

int CheckReport::max_score() const {
  int total = 0;
  for (const Item& item : items) total += item.max_score();
  return total;
}

Status Report::status() const {
  Status worst = Status::passed;
  for (const CheckReport& check : checks) worst = std::max(worst, check.status());
  return worst;
}

std::optional<int> Report::score() const {
  if (status() == Status::error) return std::nullopt;
  int total = 0;
  for (const CheckReport& check : checks) total += *check.score();
  return total;
}

int Report::max_score() const {
  int total = 0;
  for (const CheckReport& check : checks) total += check.max_score();
  return total;
}

Status status_of(const std::vector<Finding>& findings) {
  Status status = Status::passed;
  for (const Finding& finding : findings) {
    if (!finding.is_error()) continue;
    status = std::max(status, finding.kind == Kind::unsupported ? Status::error : Status::failed);
  }
  return status;
}

int exit_status(Status status) {
  if (status == Status::error) return 2;
  return status == Status::failed ? 1 : 0;
}

}  // namespace parlabs
