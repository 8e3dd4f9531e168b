// Tables as spreadsheets save them: RFC 4180, with any separator and any line ends.
#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "classroom/batch/names.hpp"

namespace parlabs::batch {

struct Row {
  Words cells;
  int line = 0;
};

struct Table {
  Words header;
  std::vector<Row> rows{};  // none is blank, and each is as wide as the header
  char separator = ',';
  bool marked = false;  // by a byte-order mark

  // The first column whose title, folded, is one of these.
  std::optional<std::size_t> column(const Words& titles) const;
};

// Whether `row`, which `next` follows, is the header. What stands above the header is left out.
using IsHeader = std::function<bool(const Words& row, const Words& next)>;

// Empty if no row is the header. Throws Fault, with the line, if the file is no valid table.
std::optional<Table> read_table(const std::filesystem::path& file, const std::string& encoding,
                                const IsHeader& is_header);

std::string csv_text(const Table& table);

// Behind an apostrophe, if a spreadsheet would run it as a formula or alter it as a number.
std::string inert(const std::string& text);

// With a decimal point or a decimal comma.
std::optional<double> number_in(const std::string& cell);

// With at most two decimals.
std::string number_text(double number);

}  // namespace parlabs::batch
