#include "classroom/batch/roster.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "classroom/batch/pattern.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"

namespace parlabs::batch {
namespace {

const Words whole_names = {"student", "full name", "name", "student name"};
const Words first_names = {"firstname", "first name"};
const Words last_names = {"lastname", "last name", "surname"};
const Words id_titles = {"sis user id", "sis login id", "integration id", "id number", "username",
                         "student id",  "sid",          "email address",  "email"};

// "Participant 12", in any language.
const Pattern participant("^([^0-9]{4,})([0-9]+)$");
// Canvas's "Lab 3 (4711)".
const Pattern with_id(" ?\\([0-9]+\\)$");

bool has(const Words& row, const Words& titles) {
  return std::ranges::any_of(
      row, [&](const std::string& cell) { return std::ranges::count(titles, folded(cell)) > 0; });
}

bool is_canvas(const Words& header) {
  return has(header, {"id"}) && has(header, {"student", "lastname"});
}

bool is_list(const Words& header) {
  return has(header, id_titles) || (header.size() > 1 && has(header, whole_names)) ||
         (has(header, first_names) && has(header, last_names));
}

// Moodle translates a worksheet's titles, but keeps the order of its columns.
bool is_worksheet(const Words& header, const Words& next) {
  if (has(header, {"identifier"})) return true;
  return !is_list(header) && !is_canvas(header) && header.size() >= 6 && !next.empty() &&
         participant.find_in(trimmed(next.front())) &&
         !participant.find_in(trimmed(header.front()));
}

std::string cell_under(const Table& table, const Row& row, const Words& titles) {
  const auto column = table.column(titles);
  return column ? readable(row.cells[*column]) : "";
}

Person person_in(const Roster& roster, std::size_t index) {
  const Table& table = roster.table;
  const Row& row = table.rows[index];
  Person person{index, {}};
  Words names;
  for (const std::size_t column : roster.name_columns) names.push_back(readable(row.cells[column]));
  person.identity.name = trimmed(joined(names, " "));
  for (const std::string& title : id_titles) {
    const std::string id = cell_under(table, row, {title});
    if (!id.empty()) person.identity.ids.push_back(id);
  }
  return person;
}

// From a cell that is empty if the file gives no maximum.
void set_maximum(Roster& roster, const std::string& cell, int line, const fs::path& file) {
  roster.out_of = number_in(cell);
  if (!roster.out_of && !trimmed(cell).empty()) {
    throw Fault(fmt::format("{}:{}: the most points of `{}` are `{}`, which is no number",
                            file.string(), line, readable(roster.table.header[roster.column]),
                            readable(cell)));
  }
  if (roster.out_of <= 0.0) roster.out_of.reset();
  roster.decimal_comma =
      contains(cell, ",") || (!contains(cell, ".") && roster.table.separator == ';');
}

std::string titles_of(const Table& table, const std::vector<std::size_t>& columns) {
  Words titles;
  for (const std::size_t column : columns) titles.push_back("  " + readable(table.header[column]));
  return joined(titles, "\n");
}

std::size_t named_column(const Table& table, const std::string& name, const fs::path& file) {
  std::vector<std::size_t> all;
  std::vector<std::size_t> named;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    const std::string title = folded(table.header[column]);
    const auto id = with_id.find_in(title);
    all.push_back(column);
    if (title == folded(name) || (id && id->before == folded(name))) named.push_back(column);
  }
  if (named.size() == 1) return named.front();
  throw Fault(fmt::format("{} has {} column named `{}`. Give --column one of these:\n{}",
                          file.string(), named.empty() ? "no" : "more than one", name,
                          titles_of(table, named.empty() ? all : named)));
}

bool names_lab(const std::string& title, const Lab& lab) {
  static const Pattern numbered("(^|[^a-z])lab[-_ #]*0*([0-9]+)");
  const auto own = numbered.find_in(lab.id);
  const auto match = numbered.find_in(folded(title));
  if (own && match) return own->groups[2] == match->groups[2];
  return mentions(title, lab.id) || mentions(title, lab.title);
}

// The assignment that names the lab, or the only one while it is empty; a new column if there is
// no assignment at all.
std::size_t labs_column(Roster& roster, const Lab& lab, const fs::path& file) {
  static const Pattern not_assignment(
      "^(id|section|root account|institution|department|groups?|notes|last downloaded.*|"
      "course total.*|(.* )?(current|final|override) (score|points|grade)( \\(.*\\))?)?$|"
      "\\((percentage|letter|feedback)\\)$");
  Table& table = roster.table;
  std::vector<std::size_t> assignments;
  std::vector<std::size_t> named;
  for (std::size_t column = 0; column < table.header.size(); ++column) {
    const std::string& title = table.header[column];
    if (not_assignment.find_in(folded(title)) || has({title}, id_titles) ||
        std::ranges::count(roster.name_columns, column) > 0) {
      continue;
    }
    assignments.push_back(column);
    if (names_lab(title, lab)) named.push_back(column);
  }
  if (named.size() == 1) return named.front();
  if (assignments.empty()) {
    table.header.push_back(lab.id);
    for (Row& row : table.rows) row.cells.emplace_back();
    return table.header.size() - 1;
  }
  const auto has_score = [&](const Person& person) {
    return number_in(table.rows[person.row].cells[assignments.front()]).has_value();
  };
  if (assignments.size() == 1 && std::ranges::none_of(roster.people, has_score)) {
    return assignments.front();
  }
  throw Fault(fmt::format("which column of {} is for {}? Give --column one of these:\n{}",
                          file.string(), lab.id, titles_of(table, assignments)));
}

void read_gradebook(Roster& roster, const Lab& lab, const std::string& column,
                    const fs::path& file) {
  const Table& table = roster.table;
  const bool canvas = is_canvas(table.header);
  const Row* points_row = nullptr;
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    Person person = person_in(roster, index);
    Identity& identity = person.identity;
    if (canvas) {
      identity.platform = "canvas";
      identity.platform_id = cell_under(table, table.rows[index], {"id"});
    }
    const bool has_id = !identity.ids.empty() || !identity.platform_id.empty();
    const bool leads = canvas && roster.people.empty() && !has_id && !identity.name.empty();
    if (leads || has(table.rows[index].cells, {"points possible"})) {
      points_row = &table.rows[index];
    } else if (has_id || !identity.name.empty()) {
      roster.people.push_back(person);
    }
  }
  roster.column =
      column.empty() ? labs_column(roster, lab, file) : named_column(table, column, file);
  if (points_row == nullptr) return set_maximum(roster, "", 0, file);
  set_maximum(roster, points_row->cells[roster.column], points_row->line, file);
}

// The grade stands before the maximum, which is one number all the way down.
std::size_t worksheets_column(const Table& table, const fs::path& file) {
  if (const auto column = table.column({"grade"})) return *column;
  for (std::size_t column = table.header.size() - 1; column > 2; --column) {
    const auto maximum = number_in(table.rows.front().cells[column]);
    if (std::ranges::all_of(table.rows, [&](const Row& row) {
          const std::string grade = trimmed(row.cells[column - 1]);
          return maximum && number_in(row.cells[column]) == maximum &&
                 (grade.empty() || number_in(grade));
        })) {
      return column - 1;
    }
  }
  throw Fault(file.string() + " has no column of grades in points. Name one with --column.");
}

void read_worksheet(Roster& roster, const std::string& column, const fs::path& file) {
  const Table& table = roster.table;
  if (table.column({"scale"})) {
    throw Fault(file.string() + " grades on a scale. Set the assignment's grade type to Point.");
  }
  const bool translated = !table.column({"identifier"});
  if (translated) roster.name_columns = {1};
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    const Row& row = table.rows[index];
    const std::string identifier = readable(row.cells[table.column({"identifier"}).value_or(0)]);
    const auto match = participant.find_in(identifier);
    if (!match) {
      throw Fault(fmt::format("{}:{}: `{}` is no Moodle identifier, such as Participant 12",
                              file.string(), row.line, identifier));
    }
    Person person = person_in(roster, index);
    person.identity.platform = "moodle";
    person.identity.platform_id = match->groups[2];
    for (const std::string& value : row.cells) {
      if (translated && contains(value, "@")) person.identity.ids.push_back(readable(value));
    }
    person.group = cell_under(table, row, {"group"});
    person.submitted_at = cell_under(table, row, {"last modified (submission)"});
    if (person.submitted_at == "-") person.submitted_at.clear();
    const Words status = words_of(cell_under(table, row, {"status"}));
    if (has(status, {"submitted"}) && !has(status, {"not"})) {
      person.late = has(status, {"late"}) ? "yes" : "no";
    }
    roster.people.push_back(person);
  }
  roster.column =
      column.empty() ? worksheets_column(table, file) : named_column(table, column, file);
  const std::size_t maximum = table.column({"maximum grade"})
                                  .value_or(translated ? roster.column + 1 : table.header.size());
  const auto row = std::ranges::find_if(table.rows, [&](const Row& one) {
    return maximum < one.cells.size() && !trimmed(one.cells[maximum]).empty();
  });
  if (row == table.rows.end()) return set_maximum(roster, "", 0, file);
  set_maximum(roster, row->cells[maximum], row->line, file);
}

}  // namespace

Roster read_roster(const fs::path& file, const Lab& lab, const std::string& column,
                   const std::string& encoding) {
  auto table = read_table(file, encoding, [](const Words& row, const Words& next) {
    return is_canvas(row) || is_list(row) || is_worksheet(row, next);
  });
  if (!table) {
    throw Fault(file.string() +
                " is no Canvas gradebook (with the columns Student and ID), Moodle grading "
                "worksheet (Identifier and Grade) or class list (ID number, Username or Email)");
  }
  if (table->rows.empty()) throw Fault(file.string() + " lists nobody");
  for (const Row& row : table->rows) {
    if (!table->header.back().empty() || trimmed(row.cells.back()).empty()) continue;
    throw Fault(
        fmt::format("{}:{}: this row has more cells than the header. Is a name with a "
                    "comma not in quotation marks?",
                    file.string(), row.line));
  }
  Roster roster{std::move(*table)};
  for (const Words* titles : {&whole_names, &first_names, &last_names}) {
    if (const auto found = roster.table.column(*titles)) roster.name_columns.push_back(*found);
    if (titles == &whole_names && !roster.name_columns.empty()) break;
  }
  if (is_worksheet(roster.table.header, roster.table.rows.front().cells)) {
    read_worksheet(roster, column, file);
  } else {
    read_gradebook(roster, lab, column, file);
  }
  for (Person& person : roster.people) {
    const Identity& identity = person.identity;
    const bool by_platform = !identity.platform_id.empty() || identity.ids.empty();
    person.label =
        label_of(identity.name, by_platform ? identity.platform_id : identity.ids.front());
  }
  return roster;
}

}  // namespace parlabs::batch
