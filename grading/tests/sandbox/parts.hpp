// Grades a changed solution of one part of a stock lab.
#pragma once

#include <optional>
#include <string>

#include "tests/harness.hpp"

namespace parlabs::testing {

class Answer {
 public:
  // The solution of a part, such as ("lab03", "pram").
  Answer(const std::string& lab_id, const std::string& part);

  Answer& holding(std::string text);
  Answer& replacing(const std::string& old_text, const std::string& new_text);
  Answer& starting_with(const std::string& lines);

  PartReport graded(const std::optional<Sandbox>& sandbox = std::nullopt) const;
  // Leaves out the race check, which is a third of the work.
  PartReport timed() const;

 private:
  Lab lab_;
  Part part_;
  Source source_;
};

// The solution of lab 03's `cost`, which first runs these statements, once.
Answer cost_after(const std::string& statements);

// Whether every check has failed: no points, and no "not graded" either.
::testing::AssertionResult earns_nothing(const PartReport& report);

}  // namespace parlabs::testing
