#include "checks/debugger.hpp"

#include <algorithm>

#include "checks/build.hpp"
#include "checks/grader_module.hpp"
#include "checks/run.hpp"
#include "driver/wire.hpp"
#include "process/files.hpp"
#include "process/strings.hpp"
#include "report/text.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

constexpr int most_starts = 4096;  // each takes a key

struct Trial {
  Case call;
  fs::path program;
  std::optional<Finding> fault{};
};

Trial try_build(const Submission& submission, const Model& model, const Spec& spec,
                const ExtraBuild& extra) {
  Recipe recipe = recipe_of(extra, model);
  recipe.student_flags.emplace_back("-g");
  const Build built = build_program(submission, model, recipe);
  if (!built.program)
    throw Fault("mend the build first\n" +
                finding_text(submission.part.name, built.findings.front()));
  const std::vector<Case> cases = spec.cases_of(extra.name);
  if (cases.empty()) return {};

  Run run = run_cases(cases, model, model.checked, *built.program, submission);
  if (!run.output_holds()) {
    const std::size_t first = judge_outcomes(cases, run);
    return {cases.at(first), *built.program, run.wrong ? run.wrong : run.stop};
  }
  for (const Finding& finding : run.noticed) {
    const auto call = std::ranges::find(cases, finding.input, &Case::label);
    if (finding.is_error() && call != cases.end()) return {*call, *built.program, finding};
  }
  return {cases.back(), *built.program};
}

Trial first_failure(const Submission& submission, const Model& model, const Spec& spec) {
  Trial plain = try_build(submission, model, spec, {});
  for (const ExtraBuild& extra : submission.part.builds) {
    if (plain.fault) break;
    Trial other = try_build(submission, model, spec, extra);
    if (other.fault || plain.program.empty()) plain = std::move(other);
  }
  return plain;
}

// Breakpoints on all of the file's functions last only until the first is reached.
std::string gdb_script(const std::string& source) {
  return text(
      "set pagination off\nset print thread-events off\nset debuginfod enabled off\n"
      "tbreak parlabs::detail::begin_timing\nrun\n"
      "pipe rbreak ",
      source,
      ":. | cat >/dev/null\ncontinue\ndelete\n"
      "break __asan::ReportGenericError\nbreak __ubsan_on_report\n");
}

}  // namespace

Debugging prepare_debugging(const Lab& lab, const Part& part, std::uint64_t seed, int rank,
                            const Words& gdb_options) {
  if (!can_be_debugged(part)) {
    throw Fault(
        "gdb cannot step through a simulated kernel. Call printf in it instead: the feedback shows "
        "what it prints.");
  }
  const Snapshot files = take_snapshot(lab, lab.folder / "starter", Links::followed);
  const Model model = model_named(part.model);
  const Trial trial =
      first_failure(submission_of(lab, part, files), model, specify_part(lab, part, seed));
  const int ranks = model.workers_are_ranks ? trial.call.workers : 1;
  if (rank >= ranks)
    throw Fault(text("the case has only ", count_of(ranks, "rank"), ": ", trial.call.label));

  const fs::path folder = build_folder() / "debug" / text(lab.id, "-", part.name);
  fs::remove_all(folder);
  fs::create_directories(folder);
  write_calls(folder / wire::calls_file, {trial.call});
  issue_keys(folder, most_starts);
  write_file(folder / "commands", gdb_script(part.source));

  const Command launch = model.checked.command({trial.program, folder, trial.call.workers});
  Words words = {"env", text(wire::folder_variable, "=", folder.string()),
                 text(wire::debugger_variable, "=1")};
  append(words, launch.environment);
  for (const std::string& word : launch.words) {
    if (word == trial.program) {
      if (model.workers_are_ranks) append(words, {"--stdin", text(rank)});
      append(words, {"sh", "-c",
                     text(R"([ "${OMPI_COMM_WORLD_RANK-0}" = )", rank,
                          R"( ] || exec "$0"; exec gdb "$@" "$0")"),
                     word, "-q", "--directory", lab.folder / "starter", "-x", folder / "commands"});
      append(words, gdb_options);
    } else {
      words.push_back(word);
    }
  }
  return {trial.fault
              ? finding_text(part.name, *trial.fault)
              : "  No case goes wrong in this run, so this is the last: " + trial.call.label + '\n',
          words};
}

}  // namespace parlabs
