// Merges the many entries of a record that are about one fault or one line.
#pragma once

#include <vector>

#include "checks/exchange.hpp"
#include "report/execution.hpp"

namespace parlabs {

// One call's costs, added up for each line of each kernel, in the order of their first mention.
std::vector<Execution::Line> costs_by_line(const std::vector<Record::LineCost>& costs, int call);

// The same fault on many threads and inputs is one finding, on the smallest input. Errors lead.
std::vector<Finding> distinct_findings(std::vector<Record::Noted> noted,
                                       std::size_t most_of_a_kind);

}  // namespace parlabs
