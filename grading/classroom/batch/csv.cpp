#include "classroom/batch/csv.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classroom/batch/pattern.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "process/unicode.hpp"

namespace parlabs::batch {
namespace {

constexpr std::size_t largest_table = 20'000'000;
constexpr std::size_t most_cells = 4'000'000;

bool is_blank(const std::string& cell) {
  return trimmed(cell).empty();
}

struct Parsed {
  std::vector<Row> rows;  // without the blank ones, and without their blank cells at the end
  int open_quote = 0;     // the line of a quote that is never closed
};

Parsed parse(std::string_view text, char separator) {
  Parsed parsed;
  int line = 1;
  Row row{{""}, line};
  const auto end_row = [&] {
    while (!row.cells.empty() && is_blank(row.cells.back())) row.cells.pop_back();
    if (!row.cells.empty()) parsed.rows.push_back(std::move(row));
    row = {{""}, line};
  };
  bool cell_begun = false;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char c = text[at];
    const char next = at + 1 < text.size() ? text[at + 1] : '\0';
    const bool ends_line = c == '\n' || (c == '\r' && next != '\n');
    line += ends_line ? 1 : 0;
    if (parsed.open_quote != 0) {
      if (c != '"' || next == '"') row.cells.back() += c;
      if (c == '"' && next == '"') ++at;
      if (c == '"' && next != '"') parsed.open_quote = 0;
    } else if (c == '"' && !cell_begun) {
      row.cells.back().clear();
      parsed.open_quote = line;
      cell_begun = true;
    } else if (c == separator || ends_line) {
      row.cells.emplace_back();
      if (ends_line) end_row();
      cell_begun = false;
    } else if (c != '\r') {
      row.cells.back() += c;
      cell_begun = cell_begun || c != ' ';
    }
  }
  end_row();
  return parsed;
}

// Drops the rows above the header, or all of them if there is no header.
void drop_titles(std::vector<Row>& rows, const IsHeader& is_header) {
  auto row = rows.begin();
  while (row != rows.end() &&
         !is_header(row->cells, row + 1 == rows.end() ? Words() : (row + 1)->cells)) {
    ++row;
  }
  rows.erase(rows.begin(), row);
}

std::string text_of_table(const fs::path& file, const std::string& encoding) {
  std::string bytes = read_file(file, largest_table + 1);
  if (bytes.size() > largest_table) throw Fault(file.string() + " is over the limit of 20 MB");
  if (bytes.starts_with("PK\3\4") || bytes.starts_with("\xD0\xCF\x11\xE0")) {
    throw Fault(file.string() + " is a workbook. Save it as CSV.");
  }
  const bool wide = bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF");
  return to_utf8(std::move(bytes), wide ? "UTF-16" : encoding);
}

}  // namespace

std::optional<std::size_t> Table::column(const Words& titles) const {
  for (std::size_t index = 0; index < header.size(); ++index) {
    if (std::ranges::count(titles, folded(header[index])) > 0) return index;
  }
  return std::nullopt;
}

std::optional<Table> read_table(const fs::path& file, const std::string& encoding,
                                const IsHeader& is_header) {
  std::string text = text_of_table(file, encoding);
  Table table;
  table.marked = drop_byte_order_mark(text);

  Parsed best;
  for (const char separator : {',', ';', '\t', '|'}) {
    Parsed parsed = parse(text, separator);
    drop_titles(parsed.rows, is_header);
    if (parsed.rows.empty() || parsed.rows.front().cells.size() <= table.header.size()) continue;
    table.header = parsed.rows.front().cells;
    table.separator = separator;
    best = std::move(parsed);
  }
  if (best.rows.empty()) return std::nullopt;
  if (best.open_quote != 0) {
    throw Fault(
        fmt::format("{}:{}: a quotation mark is never closed", file.string(), best.open_quote));
  }

  std::size_t width = 0;
  for (const Row& row : best.rows) width = std::max(width, row.cells.size());
  if (width * best.rows.size() > most_cells) {
    throw Fault(file.string() + " is over the limit of 4,000,000 cells");
  }
  for (Row& row : best.rows) {
    if (row.cells == table.header) continue;  // also where two exports were pasted together
    row.cells.resize(width);
    table.rows.push_back(std::move(row));
  }
  table.header.resize(width);
  return table;
}

std::string csv_text(const Table& table) {
  std::string text(table.marked ? byte_order_mark : "");
  const auto add = [&](Words cells) {
    for (std::string& cell : cells) {
      // A spreadsheet may split at any of the separators.
      if (cell.find_first_of(",;\t|\"\r\n") == std::string::npos) continue;
      std::string quoted = "\"";
      for (const char c : cell) quoted.append(c == '"' ? 2 : 1, c);
      cell = quoted + '"';
    }
    text += joined(cells, std::string(1, table.separator)) + '\n';
  };
  add(table.header);
  for (const Row& row : table.rows) add(row.cells);
  return text;
}

std::string inert(const std::string& text) {
  static const Pattern altered("^[[:space:]]*[-=+@]|^(0[0-9]+|[0-9]{12,})$");
  return altered.find_in(text) ? '\'' + text : text;
}

std::optional<double> number_in(const std::string& cell) {
  static const Pattern number(
      "^[-+]?([0-9]{1,15}([.,][0-9]{0,20})?|[.,][0-9]{1,20})(e[-+]?[0-9]{1,2})?$");
  std::string text = folded(cell);
  if (!number.find_in(text)) return std::nullopt;
  std::ranges::replace(text, ',', '.');
  return std::stod(text);
}

std::string number_text(double number) {
  std::string text = fmt::format("{:.2f}", number);
  text.erase(text.find_last_not_of('0') + 1);
  if (text.ends_with('.')) text.pop_back();
  return text;
}

}  // namespace parlabs::batch
