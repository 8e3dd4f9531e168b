// The result of grading one lab. Every format is made from this alone.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "course/lab.hpp"
#include "driver/kind.hpp"
#include "report/view.hpp"

namespace parlabs {

struct Location {
  std::string file;
  int line = 0;
  std::string note{};
  std::string code{};  // the text of that line

  bool operator==(const Location&) const = default;
};

struct Finding {
  Kind kind;
  std::string message;  // what happened; then, on further lines, what to think about
  std::vector<Location> locations{};
  std::string input{};  // the case that it happened on
  Severity severity = Severity::error;

  bool is_error() const { return severity == Severity::error; }
  bool operator==(const Finding&) const = default;
};

// A measured cost beside its budget.
struct Figure {
  Budget budget;
  double value;

  bool met() const { return budget.at_least ? value >= budget.bound : value <= budget.bound; }
};

// In rising order of precedence.
enum class Status { skipped, passed, failed, error };

std::string_view name_of(Status status);

// Failed after an error, or `error` if that is about something unsupported.
Status status_of(const std::vector<Finding>& findings);

// How one part, or one question, did in one check.
struct Item {
  std::string part;
  int points = 0;
  Status status = Status::passed;
  std::vector<Finding> findings{};
  std::string note{};  // why it was not run or not graded
  std::vector<Figure> figures{};
  std::string printed{};  // by the student's code
  std::optional<double> wall_seconds{};

  int score() const { return status == Status::passed ? points : 0; }
  int max_score() const { return status == Status::skipped ? 0 : points; }
};

struct CheckReport {
  Check check;
  std::vector<Item> items{};
  std::vector<std::string> notes{};          // about the check as a whole
  bool hidden = false;                       // by the course file; see concealed()
  std::vector<std::string> form_problems{};  // of the answers: these give nothing of the key away

  Status status() const;
  std::optional<int> score() const;  // none after an error: the work is not graded
  int max_score() const;
};

// A picture of what the student's code returned.
struct Drawing {
  std::string name;
  std::string title;
  std::string svg;
  std::string file{};  // once it has been saved
};

// What one part's code did on one input.
struct PartViews {
  std::string part;
  std::string input;
  std::vector<View> views;
};

struct Report {
  std::string lab;
  std::string title{};
  std::optional<std::uint64_t> seed{};  // unless it is secret
  std::vector<CheckReport> checks{};    // all five, in order
  std::vector<std::string> next_steps{};
  std::vector<Drawing> drawings{};
  std::vector<PartViews> observed{};   // if they were asked for
  std::vector<std::string> undrawn{};  // why each of the other pictures is missing
  std::vector<std::string> notes{};    // about the files that were handed in
  bool unusable = false;               // no files could be taken from the upload; the notes say why
  std::string repeat{};  // the command that gives this report again, if there is a seed
  std::string debug{};   // the one that runs a failing case under gdb, if that helps
  std::map<std::string, std::string> file_hashes{};
  std::map<std::string, std::string> tool_versions{};
  int compilations = 0;  // the compiles and links that were not in the cache
  double wall_seconds = 0;

  CheckReport& operator[](Check check) { return checks.at(static_cast<std::size_t>(check)); }
  const CheckReport& operator[](Check check) const {
    return checks.at(static_cast<std::size_t>(check));
  }
  Status status() const;
  std::optional<int> score() const;
  int max_score() const;
};

// What a student gets to see: of a hidden check only the points and the kind of fault, and no seed.
Report concealed(Report report);

// 0, 1 if the graded code fell short, or 2 after an error.
int exit_status(Status status);

}  // namespace parlabs
