// What a programming model tells the judge: which programs to build, and how to launch them.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "course/lab.hpp"
#include "process/fault.hpp"
#include "process/process.hpp"
#include "toolchain/recipe.hpp"

namespace parlabs {

struct Launch {
  fs::path program;
  fs::path folder;  // private to this run, and removed after it
  int workers;      // the most that any of its calls asks for
};

// One way to run a part's cases. Stages with equal recipes share a program.
struct Stage {
  Recipe recipe;
  std::function<Command(const Launch&)> command = [](const Launch& launch) {
    return Command{{launch.program}};
  };
  Limits limits{};
  std::string fault{};  // why it cannot run on this machine
};

// A missing tool then costs only the check that needs this stage.
inline Stage stage_or_fault(const std::function<Stage()>& make) {
  try {
    return make();
  } catch (const Fault& fault) {
    return {.recipe = {}, .fault = fault.what()};
  }
}

// Its command gets one more "NAME=value".
Stage with_variable(Stage stage, const std::string& setting);

// Its run-time libraries record traces, for the views of a page.
Stage traced(Stage stage);

// Workers that wait for each other spin, so a slow answer takes far more CPU time than it works.
inline constexpr Limits wall_limits{.cpu_seconds = 20, .call_seconds = 20};

struct Model {
  Stage checked;                   // decides `output`; its safety findings go to `safety`
  std::optional<Stage> lenient{};  // decides `output` instead, when a deadlock ended `checked`
  std::optional<Stage> races{};    // runs the same cases once more, for `safety` alone
  std::optional<Stage> clock{};    // runs the timed cases
  std::optional<Stage> wall{};     // runs the two cases of a speedup for real, for the wall clock
  std::optional<Stage> gpu{};      // runs the cases on a real GPU; `fault` if there is none
  bool clock_is_cpu_time = false;  // and so neither a model nor repeatable
  bool workers_are_ranks = false;  // each worker then returns results of its own
  bool has_views = true;           // its traces can be drawn
  std::string clock_note{};        // labels the clock's figures as a model's
  std::vector<Ban> bans{};         // symbols that no student's file may use or define
  std::vector<Ban> clock_bans{};   // the same, for a part that has budgets
  std::vector<std::pair<std::string, std::string>> tools{};  // names and versions, for the report
  // Given the log of a failed compile or link: a message, if the cause is a gap in the model.
  std::function<std::optional<std::string>(const std::string& log)> unsupported{};
};

// Each throws Fault, saying what to install, if a tool that `output` needs is missing.
Model serial_model();
Model openmp_model();
Model pthreads_model();
Model mpi_model();
Model cuda_model();
Model hybrid_model();

Model model_named(const std::string& name);

// Adds AddressSanitizer, UndefinedBehaviorSanitizer and the library's own bounds checks.
Recipe with_memory_checks(Recipe recipe);

}  // namespace parlabs
