#include "checks/run.hpp"

#include <algorithm>
#include <csignal>
#include <set>

#include "checks/endings.hpp"
#include "driver/wire.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

constexpr std::size_t most_printing_read = 4 << 20;
constexpr std::size_t largest_record = 128 << 20;
constexpr std::size_t lines_shown = 8;
constexpr std::size_t findings_shown = 3;

// The program could have put a link to the solution, or a pipe, in place of one of its files.
std::string read_left_file(const fs::path& path, std::size_t most) {
  std::error_code unreadable;
  return fs::is_regular_file(fs::symlink_status(path, unreadable)) ? read_file(path, most) : "";
}

std::string excerpt(const std::string& printed) {
  const std::string start = printed.substr(0, 4096);
  std::vector<std::string> lines = split(start, '\n');
  const bool cut = lines.size() > lines_shown || start.size() < printed.size();
  lines.resize(std::min(lines.size(), lines_shown));
  for (std::string& line : lines) line = shortened(line, 120);
  if (cut) lines.emplace_back("...");
  return joined(lines, "\n");
}

// The same fault on many threads and inputs is one finding, on the smallest input.
std::vector<Finding> distinct(std::vector<Record::Noted> noted) {
  std::ranges::stable_sort(noted, {}, [](const Record::Noted& one) {
    return std::pair(one.finding.severity, one.call);
  });
  std::set<std::pair<Kind, std::set<int>>> seen;
  std::map<Kind, std::size_t> counts;
  std::vector<Finding> findings;
  for (auto& [call, finding] : noted) {
    std::set<int> lines;
    for (const Location& location : finding.locations) lines.insert(location.line);
    if (seen.emplace(finding.kind, lines).second && ++counts[finding.kind] <= findings_shown) {
      findings.push_back(std::move(finding));
    }
  }
  return findings;
}

// Returns the index of the first wrong case, or the number of outcomes.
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

// A run that the machine cut short says nothing about the student's code.
void require_a_fair_run(const Exit& exit, const fs::path& folder) {
  if (exit.ending == Ending::signalled && exit.code == SIGKILL) {
    throw Fault("the system killed the program, most likely because it is out of memory");
  }
  if (fs::space(folder).available < (1 << 20)) {
    throw Fault("there is no space left in " + folder.parent_path().string());
  }
}

// A run ends at a limit, by a finding from which it cannot go on, or without a word.
Finding reason_for_stop(const Record& record, const Exit& exit, const Limits& limits,
                        const std::string& errors) {
  if (exit.ending != Ending::exited && exit.ending != Ending::signalled) {
    Finding finding = finding_for_ending(exit, limits);
    finding.locations = record.position;
    return finding;
  }
  const Finding* reason = nullptr;
  for (const auto& [call, finding] : record.findings) {
    if (!finding.is_error()) continue;
    reason = &finding;
    if (ends_a_run(finding.kind)) break;  // what other ranks say after this only follows from it
  }
  if (reason == nullptr) return finding_for_ending(exit, limits);
  Finding finding = *reason;
  if (const std::size_t at = errors.rfind("Assertion `");
      finding.kind == Kind::crash && at != std::string::npos) {
    finding.message += "\n" + shortened(split(errors.substr(at), '\n').front(), 200);
  }
  return finding;
}

}  // namespace

Run run_cases(const std::vector<Case>& cases, const Model& model, const Stage& stage,
              const fs::path& program, const Submission& submission) {
  Run run;
  if (cases.empty()) return run;
  const ScratchFolder folder;
  write_file(folder / wire::calls_file, encode_calls(cases));
  const int workers = std::ranges::max_element(cases, {}, &Case::workers)->workers;
  Command command = stage.command({program, folder.path(), workers});
  command.environment.push_back(text(wire::folder_variable, "=", folder.path().string()));
  command.sandbox = submission.sandbox;
  if (command.sandbox) command.sandbox->readable.push_back(program);
  Limits limits = stage.limits;
  limits.printed_to = {folder / wire::stdout_file, folder / wire::stderr_file};
  limits.ask_position = true;
  const Exit exit = run_process(command, folder.path(), folder / "log", limits);

  Record record = read_record(read_left_file(folder / wire::record_file, largest_record), cases,
                              submission.source, program);
  const std::string printed = read_left_file(folder / wire::stdout_file, most_printing_read);
  const std::string errors = read_left_file(folder / wire::stderr_file, most_printing_read);
  const bool students_code_ran =
      record.calls.front().began > 0 || (record.loaded && !record.started);
  if (!students_code_ran) {
    std::string said = trimmed(read_left_file(folder / "log", 1000) + shortened(errors, 1000));
    for (const auto& [call, finding] : record.findings) said += "\n" + finding.message;
    throw Fault("the program could not start on this machine: " +
                split(finding_for_ending(exit, limits).message, '\n').front() + "\n" + said);
  }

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
    require_a_fair_run(exit, folder.path());
    run.stop = reason_for_stop(record, exit, limits, errors);
    if (record.started && run.stop->input.empty())
      run.stop->input = cases[run.outcomes.size()].label;
  }
  run.noticed = distinct(std::move(record.findings));
  run.line_costs = std::move(record.line_costs);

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
