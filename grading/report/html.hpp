// Reports as a web page that needs no other file, and the pieces that other pages share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "report/execution.hpp"
#include "report/report.hpp"

namespace parlabs {

std::string to_html(const std::vector<Report>& reports);

std::string to_html(const Execution& execution, std::string_view title);

// One report, for the body of a page.
std::string report_html(const Report& report);

// `title` is text and `body` is markup. The page may load nothing and run no script.
std::string html_page(std::string_view title, std::string_view body);

// Any bytes as text in a page. What is not UTF-8 becomes the replacement character.
std::string html_text(std::string_view bytes);

// <tag class="style">text</tag>, or nothing if there is no text.
std::string html_element(std::string_view tag, std::string_view text, std::string_view style = "");

// A list of these lines of text, or nothing if there are none.
std::string html_list(const std::vector<std::string>& lines);

}  // namespace parlabs
