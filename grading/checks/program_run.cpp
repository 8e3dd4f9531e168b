#include "checks/program_run.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <limits>
#include <utility>

#include "checks/endings.hpp"
#include "checks/exchange.hpp"
#include "checks/program_build.hpp"
#include "driver/wire.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

constexpr std::size_t findings_of_a_kind = 10;
constexpr int signal_status = 128;  // plus the signal, as a shell has it

Limits limits_for(const RunSettings& settings) {
  constexpr double never = std::numeric_limits<double>::infinity();
  return {.cpu_seconds = settings.cpu_seconds,
          .idle_seconds = isatty(STDIN_FILENO) != 0 ? never : settings.cpu_seconds,
          .memory_bytes = 8ULL << 30,
          .call_seconds = never};
}

Finding finding_for_stop(const Exit& exit, const Limits& limits, const Record& record) {
  Finding finding = finding_for_ending(exit, limits);
  finding.locations = record.position;
  if (exit.ending == Ending::out_of_time) {
    finding.message = text("stopped after ", limits.cpu_seconds, " s of CPU time\n",
                           "Is there a loop that never ends? If the program only has much to do, "
                           "give it a smaller input, or more time with --seconds.");
  }
  return finding;
}

// A launch's scope is "<number>:<kernel>".
void take_costs(const Record& record, Execution& execution) {
  std::string scope;
  for (const Outcome::Measure& measure : record.calls.front().outcome.measures) {
    if (measure.scope.empty()) {
      execution.metrics[measure.name] = measure.value;
      continue;
    }
    if (std::exchange(scope, measure.scope) != measure.scope) {
      execution.launches.push_back({scope.substr(scope.find(':') + 1)});
    }
    execution.launches.back().costs[measure.name] = measure.value;
  }
  for (const Record::LineCost& cost : record.line_costs) {
    if (execution.lines.empty() || execution.lines.back().kernel != cost.scope ||
        execution.lines.back().location != cost.location) {
      execution.lines.push_back({cost.scope, cost.location});
    }
    execution.lines.back().costs[cost.name] = cost.value;
  }
}

}  // namespace

Execution run_program(const Program& program, const RunSettings& settings) {
  const Model model = program.count(Program::Language::cuda) > 0 ? cuda_model() : serial_model();
  const Build build = build_whole_program(program, model);
  Execution execution{.findings = build.findings, .clock_note = model.clock_note};
  if (!build.program) return execution;

  const ScratchFolder folder;
  std::string bytes;
  wire::Writer(bytes).put(wire::Settings{settings.cpu_seconds, settings.captured});
  write_file(folder / wire::settings_file, bytes);
  const auto keys = issue_keys(folder.path(), 1);
  const std::string sanitizer_log = text("log_path=\"", (folder / "sanitizer").string(), "\"");
  // The program's own messages begin with this name.
  const fs::path named = folder / "bin" / fs::path(program.units.front().source.name).stem();
  fs::create_directory(named.parent_path());
  fs::create_symlink(*build.program, named);
  Command command{
      .words = {named},
      .environment = {text(wire::folder_variable, "=", folder.path().string()),
                      "ASAN_OPTIONS=" + sanitizer_log, "UBSAN_OPTIONS=" + sanitizer_log},
      .attached = true};
  append(command.words, settings.arguments);
  const Limits limits = limits_for(settings);
  const fs::path printed = folder / wire::stdout_file;
  const fs::path errors = folder / wire::stderr_file;
  const auto start = std::chrono::steady_clock::now();
  const Exit exit = run_process(command, folder.path(), folder / "log", limits,
                                {.printed_to = {printed, errors}, .ask_position = true});
  const std::chrono::duration<double> elapsed = std::chrono::steady_clock::now() - start;
  if (exit.system_killed) throw Fault("the machine ran out of memory during the run");

  const std::string entries = read_file(folder / wire::record_file);
  const Record record = read_record(
      entries_of(entries, keys), {{.label = "", .function = "main"}},
      [&](const fs::path& path) { return own_file(program, path); }, *build.program);
  if (!record.started) throw Fault("the program could not start on this machine");
  execution.exit_code = exit.ending == Ending::exited ? exit.code
                        : exit.at_limit()             ? signal_status + SIGKILL
                                                      : signal_status + exit.code;
  execution.printed = read_file(printed, limits.printed_bytes);
  execution.errors = read_file(errors, limits.printed_bytes);
  std::vector<Finding> findings = distinct_findings(record.findings, findings_of_a_kind);
  if (exit.ending != Ending::exited) findings.push_back(finding_for_stop(exit, limits, record));
  append(execution.findings, findings);
  std::ranges::stable_sort(execution.findings, {}, &Finding::severity);
  execution.cut_short = record.calls.front().returned == 0;
  execution.metrics["wall_seconds"] = elapsed.count();  // unless the program got to time itself
  take_costs(record, execution);
  return execution;
}

}  // namespace parlabs
