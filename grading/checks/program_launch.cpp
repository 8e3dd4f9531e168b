#include "checks/program_launch.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <csignal>
#include <limits>
#include <utility>

#include "checks/condense.hpp"
#include "checks/endings.hpp"
#include "checks/exchange.hpp"
#include "driver/exit_status.hpp"
#include "driver/wire.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/input_copy.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

constexpr std::size_t findings_of_a_kind = 10;
constexpr int signal_status = 128;  // plus the signal, as a shell has it

Limits limits_for(const Start& start, const RunSettings& settings) {
  constexpr double never = std::numeric_limits<double>::infinity();
  const bool waits_for_a_person = !start.dry && isatty(STDIN_FILENO) != 0;
  return {.cpu_seconds = settings.cpu_seconds,
          .idle_seconds = waits_for_a_person ? never : settings.cpu_seconds,
          .memory_bytes = 8ULL << 30,
          .call_seconds = never};
}

Finding finding_for_stop(const Exit& exit, const Limits& limits, bool among_ranks,
                         const Record& record) {
  Finding finding = finding_for_ending(exit, limits, among_ranks);
  finding.locations = record.position;
  if (exit.ending == Ending::out_of_time) {
    finding.message = text("stopped after ", limits.cpu_seconds, " s of CPU time\n",
                           "Is there a loop that never ends? If the program only has much to do, "
                           "give it a smaller input, or more time with --seconds.");
  }
  return finding;
}

// A rank's, where the process that was started has a status of its own.
void take_exit_status(double value, Execution& execution) {
  const int status = static_cast<int>(value) & 0xff;
  if (status != 0) execution.exit_code = status;
}

// The ranks run side by side, so of their times the longest counts. All else adds up.
void take_metric(const Outcome::Measure& measure, Execution::Costs& metrics) {
  const bool is_elapsed = measure.name == "wall_seconds" || measure.name == "virtual_seconds";
  double& total = metrics[measure.name];
  total = is_elapsed ? std::max(total, measure.value) : total + measure.value;
}

// A launch's scope is "<number>:<kernel>".
void take_measures(const Record& record, Execution& execution) {
  std::string scope;
  for (const Outcome::Measure& measure : record.calls.front().outcome.measures) {
    if (measure.name == exit_status_measure) {
      take_exit_status(measure.value, execution);
    } else if (measure.scope.empty()) {
      take_metric(measure, execution.metrics);
    } else {
      if (std::exchange(scope, measure.scope) != measure.scope) {
        execution.launches.push_back({scope.substr(scope.find(':') + 1)});
      }
      execution.launches.back().costs[measure.name] = measure.value;
    }
  }
}

void write_settings(const fs::path& file, const wire::Settings& settings, const Words& words) {
  std::string bytes;
  wire::Writer writer(bytes);
  writer.put(settings);
  for (const std::string& word : words) writer.put_text(word);
  write_file(file, bytes);
}

// A stage may have options of its own for a sanitizer.
void add_option(Words& environment, const std::string& variable, const std::string& option) {
  const auto set = std::ranges::find_if(
      environment, [&](const std::string& entry) { return entry.starts_with(variable + '='); });
  if (set == environment.end()) return environment.push_back(variable + '=' + option);
  *set += ':' + option;
}

}  // namespace

Execution launch_program(const Program& program, const Start& start, const RunSettings& settings) {
  const ScratchFolder folder;
  const int workers = settings.workers();
  const int processes = settings.ranks.value_or(1);
  // The program's own messages begin with this name.
  const fs::path named = folder / "bin" / fs::path(program.units.front().source.name).stem();
  fs::create_directory(named.parent_path());
  fs::create_symlink(start.built, named);
  if (!start.input.empty()) fs::create_symlink(start.input, folder / wire::stdin_file);
  Words words = {named};
  append(words, settings.arguments);
  write_settings(folder / wire::settings_file,
                 {settings.cpu_seconds, settings.captured || start.dry, start.dry, workers}, words);
  const auto keys = issue_keys(folder.path(), processes);

  Command command = start.stage.command({named, folder.path(), workers});
  command.attached = true;
  command.environment.push_back(text(wire::folder_variable, "=", folder.path().string()));
  for (const char* variable : {"ASAN_OPTIONS", "UBSAN_OPTIONS"}) {
    add_option(command.environment, variable,
               text("log_path=\"", (folder / "sanitizer").string(), "\""));
  }
  // It cannot open a file in a dry run, whose printing nobody sees.
  add_option(command.environment, "TSAN_OPTIONS", "log_path=stderr");
  const Limits limits = limits_for(start, settings);
  const fs::path printed = folder / wire::stdout_file;
  const fs::path errors = folder / wire::stderr_file;
  const auto began = std::chrono::steady_clock::now();
  const Exit exit = run_process(command, folder.path(), folder / "log", limits,
                                {.printed_to = {printed, errors}, .ask_position = true});
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - began;
  if (exit.system_killed) throw Fault("the machine ran out of memory during the run");

  const std::string entries = read_file(folder / wire::record_file);
  const Record record = read_record(
      entries_of(entries, keys), {{.label = "", .function = "main", .workers = workers}},
      [&](const fs::path& path) { return own_file(program, path); }, start.built);
  if (!record.started) throw Fault("the program could not start on this machine");
  Execution execution{.exit_code = exit.ending == Ending::exited ? exit.code
                                   : exit.at_limit()             ? signal_status + SIGKILL
                                                                 : signal_status + exit.code,
                      .cut_short = record.calls.front().returned < processes,
                      .printed = read_file(printed, limits.printed_bytes),
                      .errors = read_file(errors, limits.printed_bytes),
                      .findings = distinct_findings(record.findings, findings_of_a_kind),
                      .traces = record.traces};
  if (exit.ending != Ending::exited) {
    execution.findings.push_back(
        finding_for_stop(exit, limits, settings.ranks.has_value(), record));
  }
  take_measures(record, execution);
  execution.lines = costs_by_line(record.line_costs, 0);
  execution.metrics.try_emplace("wall_seconds", elapsed.count());  // unless it timed itself
  return execution;
}

Execution launch_keeping_input(const Program& program, const Start& start,
                               const RunSettings& settings) {
  const InputCopy input(start.input);
  return launch_program(program, {start.stage, start.built, input.outlet()}, settings);
}

RunSettings for_timing(RunSettings settings, const Execution& first) {
  const double first_run = first.metrics.at("wall_seconds") * settings.workers();
  settings.cpu_seconds = std::min(settings.cpu_seconds, std::ceil(3 + 5 * first_run));
  return settings;
}

Finding first_error(const Execution& later) {
  const auto error = std::ranges::find_if(later.findings, &Finding::is_error);
  if (error != later.findings.end()) return *error;
  return {Kind::crash, text("it ended with status ", later.exit_code.value_or(0))};
}

Finding hint_about(const std::string& loss, const Finding& reason) {
  Finding hint{Kind::unsupported, loss + '\n' + first_line(reason.message), reason.locations};
  hint.severity = Severity::hint;
  return hint;
}

}  // namespace parlabs
