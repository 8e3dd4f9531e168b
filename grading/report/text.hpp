// Reports as a student reads them.
#pragma once

#include <string>
#include <string_view>

#include "report/report.hpp"

namespace parlabs {

std::string report_text(const Report& report);
std::string check_text(const Report& report, Check check);
std::string item_text(const Item& item);
std::string finding_text(const std::string& part, const Finding& finding);

// Parts that have the same note share a line.
std::vector<std::string> notes_of_parts(const CheckReport& check);

// Whether it has failed only because a check that it rests on has.
bool only_waits(const CheckReport& check);

// The lab's parts and its questions.
std::string lab_text(const Lab& lab);

// Breaks long lines at spaces. The first line follows `lead`, and the rest are indented.
std::string wrapped(std::string lead, const std::string& text, std::size_t indent);

// A student's text must not move the cursor, and so cannot paint over the verdict.
std::string harmless(std::string text);

// "2027-01-31T12:00:00Z"
std::string utc_now();

// Three or four digits, without an exponent where that reads well.
std::string rounded(double number);

// "at least 5.5"
std::string bound_text(const Budget& budget);

}  // namespace parlabs
