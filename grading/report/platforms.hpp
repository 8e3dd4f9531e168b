// A report as the results file of an autograding platform.
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace parlabs {

inline const std::vector<std::string> platform_names = {"gradescope", "prairielearn", "autolab",
                                                        "classroom50"};

// Students read it, so it hides what concealed() hides, and does not say which answers are wrong
// while they can still be changed.
std::string platform_results(const std::string& platform, const Report& report);

// The same feedback as plain text, and as Markdown in which it stays text.
std::string feedback_text(const Report& report);
std::string feedback_markdown(const Report& report);

}  // namespace parlabs
