#include "checks/wrong_elements.hpp"

#include <utility>

#include "process/strings.hpp"
#include "process/words.hpp"

namespace parlabs {
namespace {

bool is_one_run(const Indices& sorted) {
  return sorted.back() - sorted.front() + 1 == sorted.size();
}

// "The last 2 of the 4 rows".
std::string share_of(const Indices& bad, std::size_t size, const std::string& noun) {
  if (bad.size() == size) return text("All ", count_of(size, noun));
  std::string share = text(bad.size(), " of the ", count_of(size, noun));
  if (!is_one_run(bad)) return share;
  const std::string at_an_end = bad.size() == 1 ? text("of the ", count_of(size, noun)) : share;
  if (bad.back() == size - 1) return "The last " + at_an_end;
  if (bad.front() == 0) return "The first " + at_an_end;
  return bad.size() == 1 ? share : text(share, ", from ", bad.front(), " to ", bad.back(), ",");
}

std::string verb_for(std::size_t count, bool unset) {
  if (unset) return count == 1 ? " was never written" : " were never written";
  return count == 1 ? " is wrong" : " are wrong";
}

// The rows, or the columns, by how many of their elements are wrong.
struct WrongLines {
  Indices touched;
  Indices whole;
  std::string noun;

  std::string span() const {
    return touched.size() == 1 ? text(noun, " ", touched.front())
                               : text(noun, "s ", touched.front(), " to ", touched.back());
  }
};

WrongLines lines_of(const Indices& wrong_in_each, std::size_t length, const std::string& noun) {
  WrongLines lines{{}, {}, noun};
  for (std::size_t line = 0; line < wrong_in_each.size(); ++line) {
    if (wrong_in_each[line] > 0) lines.touched.push_back(line);
    if (wrong_in_each[line] == length) lines.whole.push_back(line);
  }
  return lines;
}

}  // namespace

std::string wrong_in_array(const Indices& bad, bool unset, std::size_t size) {
  return share_of(bad, size, "element") + verb_for(bad.size(), unset) + ".";
}

std::string wrong_in_matrix(const Indices& bad, bool unset, std::size_t height, std::size_t width) {
  const std::size_t size = height * width;
  Indices in_row(height);
  Indices in_column(width);
  for (const std::size_t i : bad) {
    ++in_row[i / width];
    ++in_column[i % width];
  }
  const WrongLines rows = lines_of(in_row, width, "row");
  const WrongLines columns = lines_of(in_column, height, "column");
  const std::size_t outside = (height - rows.whole.size()) * (width - columns.whole.size());
  if (bad.size() == size) return wrong_in_array(bad, unset, size);
  if (bad.size() != size - outside) {
    return text(bad.size(), " of the ", size, " elements", verb_for(bad.size(), unset), ", within ",
                rows.span(), " and ", columns.span(), ".");
  }
  std::vector<std::string> sentences;
  for (const auto& [lines, count] : {std::pair(&rows, height), std::pair(&columns, width)}) {
    if (lines->whole.empty()) continue;
    sentences.push_back(text(share_of(lines->whole, count, lines->noun),
                             verb_for(lines->whole.size(), unset), "."));
  }
  return joined(sentences, " ");
}

}  // namespace parlabs
