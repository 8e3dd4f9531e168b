#include "classroom/batch/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "classroom/batch/pattern.hpp"
#include "process/strings.hpp"

namespace parlabs::batch {
namespace {

using People = std::set<std::size_t>;  // indices into Roster::people

// A spreadsheet drops a number's leading zeros, unless someone has guarded it.
std::string id_key(const std::string& id) {
  static const Pattern number("^('|=\")?0*([0-9]+)([.,]0+)?\"?$");
  const std::string key = folded(id);
  const auto match = number.find_in(key);
  return match ? match->groups[2] : key;
}

// "Doe, Jane" is "Jane Doe".
std::string name_key(const std::string& name) {
  Words words = words_of(name);
  std::ranges::sort(words);
  return joined(words, " ");
}

class Directory {
 public:
  explicit Directory(const Roster& roster) : platform_(roster.people.front().identity.platform) {
    for (std::size_t index = 0; index < roster.people.size(); ++index) {
      const Identity& identity = roster.people[index].identity;
      by_platform_id_[id_key(identity.platform_id)].insert(index);
      by_group_[name_key(roster.people[index].group)].insert(index);
      by_name_[name_key(identity.name)].insert(index);
      for (const std::string& id : identity.ids) {
        by_id_[id_key(id)].insert(index);
        by_id_and_name_[name_key(id + ' ' + identity.name)].insert(index);
      }
    }
  }

  struct Found {
    People people;
    bool is_group = false;
    bool by_name = false;
  };

  // A name counts only where there is no id that could have been compared.
  Found find(const Identity& identity) const {
    if (!platform_.empty() && identity.platform == platform_) {
      // A group's number can be some participant's too.
      const People group = in(by_group_, name_key(identity.name));
      if (!group.empty()) return {group, true};
      return {in(by_platform_id_, id_key(identity.platform_id))};
    }
    People people;
    for (const std::string& id : identity.ids) people.merge(in(by_id_, id_key(id)));
    const bool is_folder = identity.platform.empty();
    if (is_folder) people.merge(in(by_id_and_name_, name_key(identity.name)));
    if (is_folder && people.empty() && platform_ == "canvas") {
      people = in(by_platform_id_, id_key(identity.name));
    }
    if (!people.empty() || (!is_folder && !identity.ids.empty())) return {people};
    return {in(by_name_, name_key(identity.name)), false, true};
  }

 private:
  using Index = std::map<std::string, People>;

  static People in(const Index& index, const std::string& key) {
    return key.empty() || !index.contains(key) ? People() : index.at(key);
  }

  std::string platform_;
  Index by_platform_id_;
  Index by_id_;
  Index by_id_and_name_;
  Index by_name_;
  Index by_group_;
};

// For each person, the students whose hand-ins may be theirs.
std::vector<Words> claims_on(const Roster& roster, const Ledger& ledger, Words& notices) {
  const Directory directory(roster);
  std::vector<Words> claims(roster.people.size());
  Words by_name;
  for (const auto& [label, student] : ledger.students) {
    if (!student.receipt) continue;
    const Directory::Found found = directory.find(student.identity);
    if (found.people.size() == 1 || found.is_group) {
      for (const std::size_t person : found.people) claims[person].push_back(label);
      if (found.by_name) by_name.push_back(label);
      continue;
    }
    Words fits;
    for (const std::size_t person : found.people) fits.push_back(roster.people[person].label);
    notices.push_back(
        fmt::format("{}: not in gradebook.csv, since the roster has {}.", label,
                    fits.empty() ? "no such student" : "more than one: " + joined(fits, "; ")));
  }
  if (!by_name.empty()) {
    notices.push_back("Paired with the roster by their full name alone: " + joined(by_name, "; "));
  }
  return claims;
}

// What the instructor wrote in the row of someone who was missing goes on to their hand-in.
void take_over(Ledger& ledger, const std::string& placeholder, Student& student) {
  const auto found = ledger.students.find(placeholder);
  if (found == ledger.students.end() || found->second.receipt) return;
  student.overrides.insert(found->second.overrides.begin(), found->second.overrides.end());
  if (student.history.empty()) student.history = found->second.history;
  ledger.students.erase(found);
}

}  // namespace

Words pair_up(const Roster& roster, Ledger& ledger, Words& notices) {
  if (roster.people.empty()) return {};
  const std::vector<Words> claims = claims_on(roster, ledger, notices);
  Words labels;
  std::set<std::string> placeholders;
  for (const Person& person : roster.people) {
    const Words& claimants = claims[labels.size()];
    if (claimants.size() == 1) {
      Student& student = ledger.students.at(claimants.front());
      take_over(ledger, person.label, student);
      if (student.identity.platform == "moodle") {
        student.receipt->submitted_at = person.submitted_at;
        student.receipt->late = person.late;
      }
      labels.push_back(student.label);
      continue;
    }
    if (!claimants.empty()) {
      notices.push_back(fmt::format("{}: not in gradebook.csv, since each of them fits {}.",
                                    joined(claimants, " and "), person.label));
    }
    // Their label may also be that of a hand-in which is not known to be theirs.
    std::string label = person.label;
    while ((ledger.students.contains(label) && ledger.students.at(label).receipt) ||
           !placeholders.insert(label).second) {
      label += " (roster)";
    }
    ledger.student(label).identity = person.identity;
    labels.push_back(label);
  }
  return labels;
}

Table filled_in(const Roster& roster, const Words& labels, const Ledger& ledger, Words& notices) {
  Table table = roster.table;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    Words& cells = table.rows[roster.people[index].row].cells;
    for (const std::size_t column : roster.name_columns) cells[column] = inert(cells[column]);
    Cells row = ledger.students.at(labels[index]).written;
    if (row["score"].empty()) continue;
    const auto tell = [&](const std::string& what) {
      notices.push_back(labels[index] + ": " + what);
    };
    const auto score = number_in(row["score"]);
    const auto max_score = number_in(row["max_score"]);
    std::string& cell = cells[roster.column];
    if (folded(cell) == "ex" || folded(cell) == "n/a") {
      tell("the roster says " + trimmed(cell) + ", which gradebook.csv keeps.");
    } else if (folded(row["score"]) == "ex" && roster.people[index].identity.platform == "canvas") {
      cell = "EX";
    } else if (!score || max_score <= 0.0) {
      tell(fmt::format("not in gradebook.csv, since {} out of {} is no score.", row["score"],
                       row["max_score"]));
    } else {
      std::string text = number_text(*score * roster.out_of.value_or(*max_score) / *max_score);
      if (number_in(cell) && number_in(cell) != number_in(text)) {
        tell(fmt::format("gradebook.csv has {} where the roster had {}.", text, trimmed(cell)));
      }
      if (roster.decimal_comma) std::ranges::replace(text, '.', ',');
      cell = text;
    }
  }
  return table;
}

}  // namespace parlabs::batch
