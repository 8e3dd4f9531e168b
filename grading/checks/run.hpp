// Runs cases in a student's program, and says what came of them.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checks/exchange.hpp"
#include "checks/submission.hpp"
#include "models/model.hpp"

namespace parlabs {

struct Run {
  std::vector<Outcome> outcomes;  // of the cases that returned, from the first on
  std::optional<Finding> wrong;   // about the first of them with a wrong result
  std::optional<Finding> stop;    // why the other cases did not return
  std::vector<Finding> noticed;   // by the checkers: errors first, one for each kind and place
  std::vector<Record::LineCost> line_costs;
  std::vector<Trace> traces;
  std::string printed;  // an excerpt, for feedback
  double wall_seconds = 0;

  bool output_holds() const { return !wrong && !stop; }
};

// Sets run.wrong. Returns the index of the first wrong case, or the number of outcomes.
std::size_t judge_outcomes(const std::vector<Case>& cases, Run& run);

// Throws Fault if the program could not start, which is never the student's doing.
Run run_cases(const std::vector<Case>& cases, const Model& model, const Stage& given,
              const fs::path& program, const Submission& submission);

}  // namespace parlabs
