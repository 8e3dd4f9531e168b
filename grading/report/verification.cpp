#include "report/verification.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "process/strings.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

std::string distance_text(const Budget& budget, std::optional<double> value) {
  if (!value) return "none";
  const double low = std::min(*value, budget.bound);
  const double high = std::max(*value, budget.bound);
  if (low <= 0) return rounded(*value);
  return fmt::format("{} ({:.2f} times clear)", rounded(*value), high / low);
}

}  // namespace

bool Verification::holds() const {
  return std::ranges::all_of(claims, [](const Claim& claim) { return claim.objection.empty(); });
}

std::string verification_text(const Verification& verification) {
  std::string text = fmt::format("== {}\n", verification.lab);
  for (const Claim& claim : verification.claims) {
    text += fmt::format("{:<7} {}\n", claim.objection.empty() ? "ok" : "FAILED", claim.name);
    for (const std::string& line : split(claim.objection, '\n')) text += "        " + line + '\n';
  }
  for (const Margin& margin : verification.margins) {
    text += fmt::format("margin  {}.{}, {}: worst right answer {}, best slow one {}\n", margin.part,
                        margin.budget.name, bound_text(margin.budget),
                        distance_text(margin.budget, margin.nearest_pass),
                        distance_text(margin.budget, margin.nearest_miss));
  }
  return text +
         fmt::format("{} {}\n", verification.lab, verification.holds() ? "verified" : "FAILED");
}

}  // namespace parlabs
