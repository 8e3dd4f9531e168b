// Grades the solution with one part's file changed, for `verify` and the benchmark of fairness.
#pragma once

#include "checks/part.hpp"
#include "course/variants.hpp"

namespace parlabs {

// The solution's files, with the variant's in place of its part's.
Snapshot files_of(const Variant& variant, Snapshot solution);

PartReport grade_variant(const Lab& lab, const Snapshot& solution, const Variant& variant,
                         std::uint64_t seed, std::optional<Check> only = {});

// Whether a right answer has passed every check, or a mistake has given its finding.
bool is_as_declared(const Variant& variant, const PartReport& report);

// Each check's status and feedback.
std::string evidence_of(const PartReport& report, std::uint64_t seed);

}  // namespace parlabs
