// What people read: the class's summary, on the terminal and as a page, and a student's report.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "classroom/batch/ledger.hpp"
#include "classroom/batch/result.hpp"

namespace parlabs::batch {

struct CommonMiss {
  Miss example;
  int students = 0;
};

struct Summary {
  std::string title;
  int max_score = 0;
  Words facts{};    // the seed, and the roster's column
  Words moved{};    // the scores that differ from the last run's
  Words notices{};  // what the instructor should look at
  std::map<std::string, CommonMiss> misses{};

  void count_misses(const Result& result);
};

// Both take the scores from each student's Student::written.
std::string summary_text(const Summary& summary, const Ledger& ledger);
std::string summary_html(const Summary& summary, const Ledger& ledger);

// For one who handed something in.
std::string student_html(const Student& student, const std::string& lab,
                         const std::optional<Result>& result);

}  // namespace parlabs::batch
