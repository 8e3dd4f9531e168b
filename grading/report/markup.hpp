// The pieces that all web pages are made of.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace parlabs {

// `title` is text and `body` is markup. The page may load nothing and run no script.
std::string html_page(std::string_view title, std::string_view body);

// Any bytes as text in a page. What is not UTF-8 becomes the replacement character.
std::string html_text(std::string_view bytes);

// <tag class="style">text</tag>, or nothing if there is no text.
std::string html_element(std::string_view tag, std::string_view text, std::string_view style = "");

// A list of these lines of text, or nothing if there are none.
std::string html_list(const std::vector<std::string>& lines);

}  // namespace parlabs
