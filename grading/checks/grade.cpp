#include "checks/grade.hpp"

#include <algorithm>
#include <array>
#include <chrono>

#include "checks/debugger.hpp"
#include "checks/grader_module.hpp"
#include "checks/observe.hpp"
#include "checks/part.hpp"
#include "checks/questions.hpp"
#include "checks/trust.hpp"
#include "process/fault.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"
#include "report/repeat.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

// The file's first TODO comment, with the comment lines that carry it on. Students edit the starter
// in place and seldom delete these, so nothing tells whether it still applies.
std::optional<std::string> first_todo(const Source& source) {
  const std::vector<std::string> lines = split(source.text, '\n');
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const std::size_t at = lines[index].find("// TODO");
    if (at == std::string::npos) continue;
    std::string todo = text("If you have not begun, see line ", index + 1, ": ",
                            trimmed(lines[index].substr(at + 3)));
    while (++index < lines.size() && trimmed(lines[index]).starts_with("// ")) {
      todo += " " + trimmed(trimmed(lines[index]).substr(3));
    }
    return shortened(todo, 400);
  }
  return std::nullopt;
}

// One step at a time: the first part that falls short, and then the questions.
void add_next_steps(const Lab& lab, const Snapshot& files, const std::vector<PartReport>& parts,
                    Report& report) {
  for (std::size_t index = 0; index < parts.size() && report.next_steps.empty(); ++index) {
    const Part& part = lab.parts[index];
    const auto& items = parts[index].items;
    const auto failed = std::ranges::find_if(
        items, [](const auto& item) { return item.second.status == Status::failed; });
    if (failed == items.end()) continue;
    std::string step =
        text("starter/", part.source, ": mend what `", name_of(failed->first), "` found.");
    const auto todo = first_todo(files.at(part.source));
    if (todo && failed->first != Check::build) step += '\n' + *todo;
    if (failed->first == Check::output && !part.hints.empty()) {
      step += text("\nA hint (lab.toml has more): ", trimmed(part.hints.front()));
    }
    report.next_steps.push_back(step);
  }
  if (report[Check::questions].status() == Status::failed) {
    report.next_steps.push_back(
        text("starter/", answers_file, ": `./parlabs list ", lab.id, "` shows the questions."));
  }
}

// For the first part with a wrong result, a crash or a memory error.
std::string debug_line(const Lab& lab, const std::vector<PartReport>& parts, std::uint64_t seed) {
  const auto shows_in_gdb = [](const Finding& finding) {
    constexpr std::array kinds = {Kind::wrong_output, Kind::crash, Kind::out_of_bounds,
                                  Kind::undefined};
    return finding.is_error() && std::ranges::count(kinds, finding.kind) > 0;
  };
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const Part& part = lab.parts[index];
    const auto& items = parts[index].items;
    if (can_be_debugged(part) &&
        (std::ranges::any_of(items.at(Check::output).findings, shows_in_gdb) ||
         std::ranges::any_of(items.at(Check::safety).findings, shows_in_gdb))) {
      return text("./parlabs debug ", lab.id, " ", part.name, " --seed ", seed);
    }
  }
  return "";
}

std::string options_for(const Work& work) {
  std::string options;
  if (work.solution) options += " --solution";
  if (!work.from.empty()) options += " --from " + shell_quoted(work.from);
  if (work.clock) options += work.clock == Clock::wall ? " --clock wall" : " --clock virtual";
  if (!work.launcher.empty()) options += " --launcher " + shell_quoted(work.launcher);
  if (!work.shared_folder.empty())
    options += " --shared-folder " + shell_quoted(work.shared_folder);
  return options;
}

Cluster cluster_for(const Course& course, const Work& work) {
  Cluster cluster = course.cluster();
  if (!work.launcher.empty()) {
    cluster.launcher = launcher_words(work.launcher);
    cluster.start_folder = fs::current_path();
  }
  if (!work.shared_folder.empty()) cluster.shared_folder = fs::absolute(work.shared_folder);
  return cluster;
}

// A launcher asks for real ranks, but not for real threads on what may be a login node.
Clock clock_for(const Lab& lab, const Part& part, const Work& work) {
  const bool launched = !work.launcher.empty() && part.model == "mpi";
  return work.clock.value_or(launched ? Clock::wall : lab.clock);
}

// The course file and private labs may lie anywhere.
Work with_secrets_of(const Course& course, Work work) {
  if (!course.file().empty()) work.secrets.push_back(course.file());
  for (const fs::path& lab : course.lab_folders()) {
    if (fs::exists(lab / "solution")) work.secrets.push_back(lab);
  }
  return work;
}

void add_views(const Subject& subject, Report& report) {
  try {
    if (auto views = observe(subject)) report.observed.push_back(std::move(*views));
  } catch (const std::exception& fault) {
    report.notes.push_back(
        text(subject.submission.part.name, ": its run cannot be shown: ", fault.what()));
  }
}

Report check_lab(const Lab& lab, const Work& work, const Cluster& cluster, std::uint64_t seed) {
  const fs::path folder =
      !work.from.empty() ? work.from : lab.folder / (work.solution ? "solution" : "starter");
  if (work.solution && !fs::is_directory(folder)) throw Fault("this copy has no solution/");
  std::optional<Sandbox> sandbox;
  if (!work.from.empty()) sandbox = sandbox_for(lab.folder, folder, work.secrets);
  const Snapshot files = take_snapshot(lab, folder, sandbox ? Links::refused : Links::followed);
  std::vector<PartReport> parts(lab.parts.size());
  Tasks tasks;
  for (std::size_t index = 0; index < parts.size(); ++index) {
    tasks.emplace_back([&, index] {
      const Part& part = lab.parts[index];
      parts[index] = grade_part({submission_of(lab, part, files, sandbox),
                                 [&] { return specify_part(lab, part, seed); }, std::nullopt,
                                 clock_for(lab, part, work), cluster});
    });
  }
  run_together(tasks);

  Report report{lab.id, lab.title};
  for (const Check check : all_checks) report.checks.push_back({check});
  report.tool_versions["g++"] = joined(tool_words("cxx_version"), " ");
  std::vector<std::string>& notes = report[Check::time].notes;
  for (PartReport& part : parts) {
    for (const auto& [check, item] : part.items) report[check].items.push_back(item);
    report.tool_versions.merge(part.tool_versions);
    append(report.drawings, part.drawings);
    append(report.undrawn, part.undrawn);
    if (!part.clock_note.empty() && std::ranges::find(notes, part.clock_note) == notes.end()) {
      notes.push_back(part.clock_note);
    }
  }
  if (!lab.questions.empty())
    report[Check::questions] = check_questions(lab, files.at(answers_file));
  for (const auto& [name, source] : files) report.file_hashes[name] = hash_of(source.text);
  for (const Check check : lab.hidden) report[check].hidden = true;
  add_next_steps(lab, files, parts, report);
  for (std::size_t index = 0; work.observed && index < parts.size(); ++index) {
    const Part& part = lab.parts[index];
    const auto specify = [&](std::optional<int> team) {
      return specify_part(lab, part, seed, team);
    };
    add_views({submission_of(lab, part, files, sandbox), specify, parts[index]}, report);
  }
  if (work.from.empty() && !work.solution) report.debug = debug_line(lab, parts, seed);
  return report;
}

}  // namespace

Report not_graded(const std::string& lab_id, const std::string& reason) {
  Report report{lab_id};
  for (const Check check : all_checks)
    report.checks.push_back({check, {{lab_id, 0, Status::error}}});
  report[Check::build].items.front().note = "not graded: " + reason;
  return report;
}

Report grade_lab(const Course& course, const fs::path& folder, const Work& work, Seed seed) {
  const auto start = std::chrono::steady_clock::now();
  const int jobs_before = jobs_run();
  Report report;
  try {
    report = check_lab(course.lab(folder), with_secrets_of(course, work), cluster_for(course, work),
                       seed.value);
  } catch (const Fault& fault) {
    report = not_graded(lab_id(folder), fault.what());
  }
  if (seed.secret) {
    report.debug.clear();
  } else {
    report.seed = seed.value;
    report.repeat = repeat_command(report.lab, seed.value, options_for(work));
  }
  report.compilations = jobs_run() - jobs_before;
  if (report.compilations > 0) prune_cache();
  report.wall_seconds =
      std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
  return report;
}

}  // namespace parlabs
