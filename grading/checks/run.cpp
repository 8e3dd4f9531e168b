#include "checks/run.hpp"

#include <algorithm>
#include <cmath>

#include "checks/condense.hpp"
#include "checks/endings.hpp"
#include "checks/second_tries.hpp"
#include "driver/wire.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "toolchain/compile.hpp"

namespace parlabs {
namespace {

constexpr std::size_t most_printing_read = 4 << 20;
constexpr std::size_t largest_record = 128 << 20;
constexpr std::size_t printed_lines_shown = 8;
constexpr std::size_t findings_shown = 3;

std::string excerpt(const std::string& printed) {
  const std::string start = printed.substr(0, 4096);
  std::vector<std::string> lines = split(start, '\n');
  const bool cut = lines.size() > printed_lines_shown || start.size() < printed.size();
  lines.resize(std::min(lines.size(), printed_lines_shown));
  for (std::string& line : lines) line = shortened(line, 120);
  if (cut) lines.emplace_back("...");
  return joined(lines, "\n");
}

// A run ends at a limit, by a finding from which it cannot go on, or without a word.
Finding reason_for_stop(const Record& record, const Exit& exit, const Limits& limits,
                        const std::string& errors, bool among_ranks) {
  if (exit.at_limit()) {
    Finding finding = finding_for_ending(exit, limits, among_ranks);
    finding.locations = record.position;
    return finding;
  }
  const Finding* reason = nullptr;
  for (const auto& [call, finding] : record.findings) {
    if (!finding.is_error()) continue;
    reason = &finding;
    if (ends_a_run(finding.kind)) break;  // what other ranks say after this only follows from it
  }
  if (record.damaged && (reason == nullptr || !ends_a_run(reason->kind))) {
    return {Kind::forbidden,
            "the grader's record of the run was changed\n"
            "Write only to your own variables and to the function's outputs."};
  }
  if (reason == nullptr) return finding_for_ending(exit, limits);
  Finding finding = *reason;
  if (const std::size_t at = errors.rfind("Assertion `");
      finding.kind == Kind::crash && at != std::string::npos) {
    finding.message += "\n" + shortened(first_line(errors.substr(at)), 200);
  }
  return finding;
}

std::size_t input_bytes(const Case& call) {
  std::size_t bytes = 0;
  for (const Value& value : call.arguments) bytes += value.bytes.size();
  for (const Values& of_rank : call.arguments_by_rank) {
    for (const Value& value : of_rank) bytes += value.bytes.size();
  }
  return bytes;
}

Stage with_time_for(const std::vector<Case>& cases, Stage stage) {
  const std::size_t largest = input_bytes(*std::ranges::max_element(cases, {}, input_bytes));
  const double scale = std::max(1.0, std::round(2 * largest / bytes_for_plain_limits) / 2);
  stage.limits.call_seconds *= scale;
  stage.limits.cpu_seconds *= scale;
  return stage;
}

// What one launch of a program left behind.
struct Attempt {
  Exit exit;
  Record record;
  std::string printed;
  std::string errors;
  std::string log;  // what the launcher and the loader said

  bool reached_students_code() const {
    return record.calls.front().began > 0 || (record.loaded && !record.started) || record.damaged;
  }
};

Attempt launch(const std::vector<Case>& cases, const Model& model, const Stage& stage,
               const fs::path& program, const Submission& submission) {
  const ScratchFolder folder(scratch_parent(submission.sandbox));
  write_calls(folder / wire::calls_file, cases);
  const int workers = std::ranges::max_element(cases, {}, &Case::workers)->workers;
  const auto keys = issue_keys(folder.path(), model.workers_are_ranks ? workers : 1);
  Command command = stage.command({program, folder.path(), workers});
  command.environment.push_back(text(wire::folder_variable, "=", folder.path().string()));
  command.sandbox = submission.sandbox;
  if (command.sandbox) command.sandbox->readable.push_back(program);
  const Exit exit =
      run_process(command, folder.path(), folder / "log", stage.limits,
                  {.folder = true,
                   .printed_to = {folder / wire::stdout_file, folder / wire::stderr_file},
                   .ask_position = true,
                   .progress = Progress(folder / wire::record_file)});
  if (!exit.ok() && !exit.at_limit()) require_space(folder.path());
  const std::string record = read_left_file(folder / wire::record_file, largest_record);
  const auto own_file = [&](const fs::path& path) { return submission.file_at(path); };
  return {exit, read_record(entries_of(record, keys), cases, own_file, program),
          read_left_file(folder / wire::stdout_file, most_printing_read),
          read_left_file(folder / wire::stderr_file, most_printing_read),
          read_left_file(folder / "log", 1000)};
}

// A program that does not get to the first call is the student's doing only if one without their
// file does, and theirs then fails again.
Attempt fair_attempt(const std::vector<Case>& cases, const Model& model, const Stage& stage,
                     const fs::path& program, const Submission& submission) {
  const auto attempt_with = [&](const fs::path& tried) {
    return launch(cases, model, stage, tried, submission);
  };
  if (Attempt attempt = attempt_with(program); attempt.reached_students_code()) return attempt;
  const Attempt blank = attempt_with(link_blank_program(
      compile_driver(submission.lab, submission.part.name, stage.recipe), stage.recipe));
  if (blank.record.calls.front().began > 0) {
    Attempt second = attempt_with(program);
    if (second.reached_students_code()) ++second_tries_that_passed;
    return second;
  }
  std::string said = trimmed(blank.log + shortened(blank.errors, 1000));
  for (const auto& [call, finding] : blank.record.findings) said += "\n" + finding.message;
  throw Fault("the program could not start on this machine: " +
              first_line(finding_for_ending(blank.exit, stage.limits).message) + "\n" + said);
}

}  // namespace

std::size_t judge_outcomes(const std::vector<Case>& cases, Run& run) {
  std::size_t first = run.outcomes.size();
  int count = 0;
  for (std::size_t index = 0; index < run.outcomes.size(); ++index) {
    try {
      cases[index].expect(run.outcomes[index]);
    } catch (const Wrong& wrong) {
      if (count++ > 0) continue;
      first = index;
      run.wrong = Finding{Kind::wrong_output, wrong.message, {}, cases[index].label};
    }
  }
  if (count > 0 && run.outcomes.size() > 1) {
    run.wrong->message += text("\nWrong in ", count, " of ", run.outcomes.size(), " cases.");
  }
  return first;
}

Run run_cases(const std::vector<Case>& cases, const Model& model, const Stage& given,
              const fs::path& program, const Submission& submission) {
  Run run;
  if (cases.empty()) return run;
  const Stage stage = with_time_for(cases, given);
  auto [exit, record, printed, errors, log] =
      fair_attempt(cases, model, stage, program, submission);

  for (Record::Call& call : record.calls) {
    const int ranks = model.workers_are_ranks ? cases[run.outcomes.size()].workers : 1;
    if (call.returned != ranks) break;
    const auto [first, last] = call.printed_span;
    if (first < std::min<std::uint64_t>(last, printed.size())) {
      call.outcome.printed = printed.substr(first, last - first);
    }
    run.wall_seconds += call.outcome.largest("wall_seconds");
    run.outcomes.push_back(std::move(call.outcome));
  }
  const std::size_t first_wrong = judge_outcomes(cases, run);
  if (run.outcomes.size() < cases.size()) {
    if (exit.system_killed) throw Fault("the machine ran out of memory during the run");
    run.stop = reason_for_stop(record, exit, stage.limits, errors, model.workers_are_ranks);
    if (record.started && run.stop->input.empty())
      run.stop->input = cases[run.outcomes.size()].label;
  }
  run.noticed = distinct_findings(std::move(record.findings), findings_shown);
  run.line_costs = std::move(record.line_costs);
  run.traces = std::move(record.traces);

  // The printing of the case that failed is the one that helps.
  std::string relevant = printed;
  if (run.wrong) {
    relevant = run.outcomes[first_wrong].printed;
  } else if (run.stop && first_wrong > 0) {
    relevant.erase(0, record.calls[first_wrong - 1].printed_span.second);
  }
  run.printed =
      joined({excerpt(relevant), excerpt(errors)}, relevant.empty() || errors.empty() ? "" : "\n");
  return run;
}

}  // namespace parlabs
