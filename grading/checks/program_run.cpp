#include "checks/program_run.hpp"

#include <algorithm>

#include "checks/program_build.hpp"
#include "checks/program_launch.hpp"
#include "checks/program_ranks.hpp"
#include "checks/program_threads.hpp"
#include "models/serial.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "views/cuda_views.hpp"

namespace parlabs {
namespace {

// One hint says more than the compiler's warning for each directive.
void point_to_threads(std::vector<Finding>& warnings) {
  const auto is_about_openmp = [](const Finding& warning) {
    return contains(warning.message, "ignoring") && contains(warning.message, "#pragma omp");
  };
  const auto first = std::ranges::find_if(warnings, is_about_openmp);
  if (first == warnings.end()) return;
  first->message =
      "the OpenMP directives were ignored, so no race could show\n"
      "Say on how many threads the program is to run: --threads 4.";
  std::erase_if(warnings, is_about_openmp);
}

}  // namespace

Execution run_program(const Program& program, const RunSettings& settings) {
  const bool has_kernels = program.count(Program::Language::cuda) > 0;
  if (settings.ranks && settings.threads) throw Fault("give --ranks or --threads, but not both");
  if (has_kernels && (settings.ranks || settings.threads)) {
    throw Fault(std::string("a program with .cu files cannot run with ") +
                (settings.ranks ? "--ranks" : "--threads"));
  }
  if (settings.ranks) return run_on_ranks(program, settings);
  if (settings.threads) return run_on_threads(program, settings);
  const Model model = has_kernels ? cuda_model() : serial_program_model();
  ProgramBuild build = build_whole_program(program, model, model.checked);
  if (!has_kernels && starts_threads(program, build)) return run_on_threads(program, settings);
  Execution execution;
  const Stage stage = settings.traced ? traced(model.checked) : model.checked;
  if (build.program) execution = launch_program(program, {stage, *build.program}, settings);
  execution.views = cuda_views(execution.traces, std::bind_front(own_file, std::cref(program)));
  execution.clock_note = model.clock_note;
  if (!has_kernels) point_to_threads(build.findings);
  execution.add(build.findings);
  return execution;
}

}  // namespace parlabs
