// Reports, the list of labs and the results of run and verify as JSON, in format 1.
#pragma once

#include <string>
#include <vector>

#include "report/execution.hpp"
#include "report/report.hpp"
#include "report/verification.hpp"

namespace parlabs {

std::string to_json(const std::vector<Report>& reports);
std::string to_json(const std::vector<Lab>& labs);
std::string to_json(const std::vector<Verification>& verifications);
std::string to_json(const Execution& execution);

}  // namespace parlabs
