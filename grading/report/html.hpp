// Reports and runs as web pages that need no other file.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/execution.hpp"
#include "report/markup.hpp"
#include "report/report.hpp"

namespace parlabs {

std::string to_html(const std::vector<Report>& reports);

std::string to_html(const Execution& execution, std::string_view title);

// One report, for the body of a page.
std::string report_html(const Report& report);

}  // namespace parlabs
