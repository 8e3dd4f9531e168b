// For lab 04's grader: finds a line in what was printed, however the student has laid it out.
#pragma once

#include <cctype>
#include <string>

#include "checks/spec.hpp"

namespace parlabs {

// "Month:07, v4.5" is " month 7 v 4.5 ": case, spacing, punctuation and padding do not count.
inline std::string words_of(const std::string& printed) {
  const auto is_digit = [&](std::size_t at) { return std::isdigit(printed[at] & 0xFF) != 0; };
  std::string words = " ";
  for (std::size_t at = 0; at < printed.size(); ++at) {
    const bool is_point = printed[at] == '.' && at > 0 && is_digit(at - 1) && is_digit(at + 1);
    const bool is_letter = std::isalpha(printed[at] & 0xFF) != 0;
    const bool is_number = is_digit(at) || is_point;
    const bool after_letter = std::isalpha(words.back()) != 0;
    if (words.back() != ' ' && !(after_letter ? is_letter : is_number)) words += ' ';
    const bool is_padding = printed[at] == '0' && words.back() == ' ' && is_digit(at + 1);
    if ((is_letter || is_number) && !is_padding) words += std::tolower(printed[at]);
  }
  return words.back() == ' ' ? words : words + ' ';
}

inline int times_printed(const std::string& line, const Outcome& got) {
  const std::string words = words_of(got.printed);
  const std::string wanted = words_of(line);
  int times = 0;
  for (auto at = words.find(wanted); at != std::string::npos; at = words.find(wanted, at + 1))
    ++times;
  return times;
}

inline void expect_line(const std::string& line, const Outcome& got) {
  if (times_printed(line, got) == 0) wrong("the line \"" + line + "\" was not printed");
}

}  // namespace parlabs
