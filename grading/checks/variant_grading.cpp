#include "checks/variant_grading.hpp"

#include <algorithm>

#include "checks/grader_module.hpp"
#include "process/strings.hpp"
#include "report/text.hpp"

namespace parlabs {

Snapshot files_of(const Variant& variant, Snapshot solution) {
  solution.insert_or_assign(variant.source.name, variant.source);
  return solution;
}

PartReport grade_variant(const Lab& lab, const Snapshot& solution, const Variant& variant,
                         std::uint64_t seed, std::optional<Check> only) {
  const Snapshot files = files_of(variant, solution);
  return grade_part({submission_of(lab, *variant.part, files),
                     [&] { return specify_part(lab, *variant.part, seed); }, only});
}

bool is_as_declared(const Variant& variant, const PartReport& report) {
  if (!variant.check) {
    return std::ranges::all_of(
        report.items, [](const auto& item) { return item.second.status == Status::passed; });
  }
  const auto item = report.items.find(*variant.check);
  const auto is_expected = [&](const Finding& finding) {
    return finding.is_error() && name_of(finding.kind) == variant.finding;
  };
  const auto says_it = [&](const Finding& finding) {
    return contains(finding.message + " (" + finding.input + ")", variant.says) ||
           std::ranges::any_of(finding.locations, [&](const Location& place) {
             return contains(place.note + "  " + place.code, variant.says);
           });
  };
  return item != report.items.end() && item->second.status == Status::failed &&
         std::ranges::any_of(item->second.findings, is_expected) &&
         std::ranges::any_of(item->second.findings, says_it);
}

std::string evidence_of(const PartReport& report, std::uint64_t seed) {
  std::string evidence = text("seed ", seed, "\n");
  for (const auto& [check, item] : report.items) {
    evidence += text(name_of(check), " ", name_of(item.status), "\n", item_text(item));
  }
  return evidence;
}

}  // namespace parlabs
