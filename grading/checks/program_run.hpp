// Runs a program that has its own main under the checkers, for `parlabs run`.
#pragma once

#include <optional>

#include "course/program.hpp"
#include "report/execution.hpp"

namespace parlabs {

struct RunSettings {
  std::vector<std::string> arguments{};
  std::optional<int> ranks{};
  std::optional<int> threads{};
  double cpu_seconds = 60;
  bool captured = true;  // else it prints where this process does
  bool traced = false;   // for the views of a page

  int workers() const { return ranks.value_or(threads.value_or(1)); }
};

// It runs in the working directory, on this process's input and environment.
Execution run_program(const Program& program, const RunSettings& settings);

}  // namespace parlabs
