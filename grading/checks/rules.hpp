// What no student's file may do, whatever the lab: replace, switch off or go round the grader.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/source.hpp"
#include "report/report.hpp"
#include "toolchain/recipe.hpp"
#include "toolchain/symbols.hpp"

namespace parlabs {

// The first symbol that a ban matches.
std::optional<Finding> breach_of_bans(const ObjectFile& object, const std::vector<Ban>& bans,
                                      const Source& source);

// The same for the rules of every part.
std::optional<Finding> breach_of_rules(const ObjectFile& object, const Recipe& recipe,
                                       const Source& source);

// Given a compiler's error: the rule behind it, if there is one.
std::optional<Finding> rule_behind(const Finding& error, const Source& source);

}  // namespace parlabs
