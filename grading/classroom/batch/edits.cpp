#include "classroom/batch/edits.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "classroom/batch/grades.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "toolchain/cache.hpp"

namespace parlabs::batch {
namespace {

bool is_among(const Words& words, const std::string& word) {
  return std::ranges::find(words, word) != words.end();
}

// A spreadsheet may write 80 as 80.00.
bool same(const std::string& one, const std::string& other) {
  return number_in(one) ? number_in(one) == number_in(other) : folded(one) == folded(other);
}

bool same_checks(const Cells& row, const Cells& other) {
  return std::ranges::all_of(check_columns, [&](const std::string& check) {
    return !row.contains(check) || same(row.at(check), cell(other, check));
  });
}

bool is_own_status(const std::string& word) {
  using namespace status;
  return is_among({graded, overridden, missing, no_files, ambiguous, refused, error}, folded(word));
}

// A spreadsheet that stayed open during a run saves the rows of the run before. Their old scores
// are no edits, so such a row is compared with what it was then.
const Cells* older_version(const Student& student, const Cells& row) {
  if (student.history.empty() || same_checks(row, student.written) ||
      same_checks(row, student.history.back())) {
    return nullptr;
  }
  // One who puts a check back by hand leaves the total as it is.
  if (!student.overrides.contains("score") &&
      same(cell(row, "score"), cell(student.written, "score"))) {
    return nullptr;
  }
  const auto older = std::find_if(student.history.rbegin(), student.history.rend(),
                                  [&](const Cells& version) { return same_checks(row, version); });
  return older == student.history.rend() ? nullptr : &*older;
}

void take_row(Student& student, const Cells& row, const Cells& before, const Words& own_columns) {
  const Cells graders = student.history.empty() ? Cells() : student.history.back();
  for (const auto& [column, value] : row) {
    const bool own = is_among(own_columns, column);
    // Spreadsheets rewrite dates unasked.
    if (column == "student" || column == "submitted_at") continue;
    if (!own && same(value, cell(before, column))) continue;
    if (value.empty() || same(value, cell(graders, column)) ||
        (column == "status" && is_own_status(value))) {
      student.overrides.erase(column);
    } else {
      student.overrides[column] = !own && number_in(value) ? number_text(*number_in(value)) : value;
      if (column == "score") student.overridden_out_of = cell(before, "max_score");
    }
  }
}

// The standard titles as they are spelt here, and the instructor's own as they wrote them.
Words column_titles(const Table& table, const fs::path& file) {
  Words titles;
  for (const std::string& written : table.header) {
    std::string title = joined(words_of(written), "_");
    if (!is_among(standard_columns(), title)) title = readable(written);
    if (title.empty()) title = fmt::format("column {}", titles.size() + 1);
    if (is_among(titles, title)) {
      throw Fault(fmt::format("{} has two columns named {}. Rename one.", file.string(), title));
    }
    titles.push_back(title);
  }
  return titles;
}

// Saved in a narrow encoding, "张三 (13)" becomes "?? (13)". The id still tells who it is.
std::string mended(const std::string& name, const Ledger& ledger) {
  const std::size_t id = name.rfind(" (");
  if (id == std::string::npos || (is_utf8(name) && !contains(name, "?"))) return name;
  Words fits;
  for (const auto& [label, student] : ledger.students) {
    if (label.ends_with(name.substr(id))) fits.push_back(label);
  }
  return fits.size() == 1 ? fits.front() : name;
}

Cells cells_of(const Row& row, const Words& titles, const fs::path& file) {
  Cells cells;
  for (std::size_t index = 0; index < titles.size(); ++index) {
    if (!is_utf8(row.cells[index])) {
      throw Fault(fmt::format(
          "{}:{}: `{}` is not UTF-8. Save the file as CSV UTF-8, or name its encoding, as in "
          "--encoding windows-1252 or --encoding GBK.",
          file.string(), row.line, readable(row.cells[index])));
    }
    cells[titles[index]] = trimmed(row.cells[index]);
  }
  return cells;
}

}  // namespace

Words take_edits(const Folder& folder, Ledger& ledger) {
  const fs::path file = folder.grades();
  if (!fs::exists(file)) return {};
  const auto table = read_table(file, ledger.encoding, [](const Words& row, const Words&) {
    return std::ranges::count(row, "student", folded) > 0;
  });
  if (!table) {
    throw Fault(file.string() +
                " has no column `student`. Mend it, or move it away to have it written again.");
  }
  const Words titles = column_titles(*table, file);
  ledger.own_columns = titles;
  std::erase_if(ledger.own_columns,
                [](const std::string& title) { return is_among(standard_columns(), title); });

  std::map<std::string, std::string> labels;  // by what the file calls them
  for (const auto& [label, student] : ledger.students) labels[inert(label)] = label;
  for (const auto& [label, student] : ledger.students) labels[label] = label;
  Words notices;
  std::set<std::string> seen;
  std::string stranger;
  for (Row row : table->rows) {
    std::string& given = row.cells[table->column({"student"}).value()];
    given = mended(given, ledger);
    const Cells cells = cells_of(row, titles, file);
    const std::string name = readable(given);
    const std::string place = fmt::format("{}:{}", file.string(), row.line);
    if (name.empty()) {
      notices.push_back(
          fmt::format("grades.csv: line {} named no student, and is left out.", row.line));
      continue;
    }
    if (!labels.contains(name)) stranger = fmt::format("{}: there is no student `{}`", place, name);
    Student& student = ledger.student(labels.contains(name) ? labels.at(name) : name);
    if (!seen.insert(student.label).second) {
      throw Fault(fmt::format("{}: `{}` has a second row. Delete one of them.", place, name));
    }
    const Cells* older = older_version(student, cells);
    take_row(student, cells, older != nullptr ? *older : student.written, ledger.own_columns);
    if (older != nullptr) {
      notices.push_back(student.label +
                        ": grades.csv had the points of an earlier run, which were taken for an "
                        "old copy and not for your edit.");
    }
    if (student.written.empty()) student.written = cells;
  }

  for (auto& [label, student] : ledger.students) {
    std::erase_if(student.overrides, [&](const auto& override) {
      return !is_among(standard_columns(), override.first) && !is_among(titles, override.first);
    });
    if (seen.contains(label) || student.written.empty()) continue;
    if (!stranger.empty()) {
      throw Fault(fmt::format("{}, and `{}` has no row. If a name was changed, change it back.",
                              stranger, label));
    }
    student.written.clear();
  }
  return notices;
}

std::optional<fs::path> back_up_if_edited(const Folder& folder, const Ledger& ledger,
                                          const fs::path& table) {
  const std::string bytes = read_file(table);
  if (bytes.empty() || hash_of(bytes) == cell(ledger.written_hashes, table.filename())) return {};
  for (int number = 1;; ++number) {
    const fs::path copy =
        folder.backups() / fmt::format("{}-{}.csv", table.stem().string(), number);
    if (fs::exists(copy) && read_file(copy) != bytes) continue;
    replace_file(folder, copy, bytes, Worth::irreplaceable);
    return copy;
  }
}

}  // namespace parlabs::batch
