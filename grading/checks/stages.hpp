// Builds and runs one part's file for the stages of its model.
#pragma once

#include "checks/build.hpp"
#include "checks/run.hpp"

namespace parlabs {

struct Stages {
  const Submission& submission;
  const Model& model;

  Build build(const Recipe& recipe) const { return build_program(submission, model, recipe); }

  // For a file that has passed `build`. If it has no program, the item says why.
  Build build(const std::optional<Stage>& stage, Item& item) const;

  Run run(const std::vector<Case>& cases, const Stage& stage, const Build& built) const {
    return run_cases(cases, model, stage, *built.program, submission);
  }
};

}  // namespace parlabs
