// Reports as JUnit XML, for continuous-integration services: a suite a lab, and a case a check.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace parlabs {

std::string to_junit(const std::vector<Report>& reports);

}  // namespace parlabs
