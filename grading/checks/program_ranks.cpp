#include "checks/program_ranks.hpp"

#include <algorithm>

#include "checks/program_build.hpp"
#include "checks/program_launch.hpp"
#include "models/mpi.hpp"
#include "process/files.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "views/mpi_views.hpp"

namespace parlabs {
namespace {

// For a program that Open MPI can build.
Finding gap_in_simgrid(const ProgramBuild& failed) {
  const Finding& reason = failed.findings.front();
  if (reason.kind == Kind::unsupported) return reason;
  return {Kind::unsupported, "SimGrid cannot build this program: " + first_line(reason.message),
          reason.locations};
}

Finding no_time(const Finding& reason) {
  return hint_about(
      "there is no virtual time, since the run on the virtual cluster did not end well", reason);
}

void add_times(const Execution& timed, Execution& execution) {
  const std::string name = "virtual_seconds";
  execution.metrics[name] = timed.metrics.at(name);
  for (const auto& [kernel, place, costs] : timed.lines) {
    if (!costs.contains(name)) continue;
    auto line = std::ranges::find_if(execution.lines, [&place = place](const auto& known) {
      return known.location.line == place.line && known.location.file == place.file;
    });
    if (line == execution.lines.end()) line = execution.lines.insert(line, {kernel, place});
    line->costs[name] = costs.at(name);
  }
}

void time_on_clock(const Program& program, const Start& start, const RunSettings& settings,
                   Execution& execution) {
  const Execution timed = launch_program(program, start, for_timing(settings, execution));
  append(execution.traces, timed.traces);
  const Finding reason = first_error(timed);
  if (!timed.cut_short) add_times(timed, execution);
  // Without a wildcard, two runs differ only in what they find outside, such as a file that is
  // gone.
  if ((reason.kind == Kind::deadlock || reason.kind == Kind::mismatch) &&
      execution.status() == Status::passed && execution.metrics["takes_any_source"] > 0) {
    Finding finding = reason;
    finding.message +=
        "\nThis showed on the virtual cluster, where messages arrive in another order.";
    execution.add({finding});
  } else if (timed.cut_short) {
    execution.add({no_time(reason)});
  }
}

// A run that was cut short gets no time, but its page shows how far the ranks come.
void trace_on_clock(const Program& program, const Start& start, RunSettings settings,
                    Execution& execution) {
  constexpr double most_seconds = 3;
  settings.cpu_seconds = std::min(settings.cpu_seconds, most_seconds);
  try {
    append(execution.traces, launch_program(program, start, settings).traces);
  } catch (const Fault&) {
    return;  // the findings must not depend on the format
  }
}

Execution run_on_both(const Program& program, const Model& model, const RunSettings& settings) {
  ProgramBuild real;
  ProgramBuild simulated;
  run_together({[&] { real = build_whole_program(program, model, model.checked); },
                [&] { simulated = build_whole_program(program, model, *model.clock); }});
  if (!real.program) return {.findings = real.findings};

  const ScratchFolder folder;
  Execution execution =
      launch_keeping_input(program, {model.checked, *real.program, folder / "input"}, settings);
  execution.add(real.findings);
  if (!simulated.program) {
    if (!execution.cut_short) execution.add({no_time(gap_in_simgrid(simulated))});
    return execution;
  }
  const Start again{*model.clock, *simulated.program, folder / "input", true};
  if (execution.cut_short) {
    if (settings.traced) trace_on_clock(program, again, settings, execution);
    return execution;
  }
  try {
    time_on_clock(program, again, settings, execution);
  } catch (const Fault& fault) {
    execution.add({no_time({Kind::unsupported, fault.what()})});
  }
  return execution;
}

Execution run_on_clock(const Program& program, const Model& model, const RunSettings& settings) {
  const ProgramBuild simulated = build_whole_program(program, model, *model.clock);
  if (!simulated.program) {
    const ProgramBuild real = build_whole_program(program, model, model.checked);
    return {.findings = real.program ? std::vector{gap_in_simgrid(simulated)} : real.findings};
  }
  Execution execution = launch_program(program, {*model.clock, *simulated.program}, settings);
  execution.add(simulated.findings);
  return execution;
}

}  // namespace

Execution run_on_ranks(const Program& program, const RunSettings& settings) {
  Model model = mpi_model(MpiMain::programs_own);
  if (settings.traced) {
    model.checked = traced(model.checked);
    model.clock = traced(*model.clock);
  }
  const bool is_real = *settings.ranks <= most_real_ranks;
  Execution execution = (is_real ? run_on_both : run_on_clock)(program, model, settings);
  // The other costs are for graders.
  std::erase_if(execution.metrics, [](const auto& metric) {
    return !metric.first.ends_with("_seconds") && metric.first != "messages" &&
           metric.first != "bytes";
  });
  execution.metrics["ranks"] = *settings.ranks;
  execution.views = deadlock_views(execution.traces);
  append(execution.views, rank_views(execution.traces));
  execution.clock_note = model.clock_note;
  if (!is_real) {
    execution.clock_note += text("\nThe bounds of arrays are checked on up to ", most_real_ranks,
                                 " ranks, which run on Open MPI");
  }
  return execution;
}

}  // namespace parlabs
