// Reads the command line and runs one command.
#include <CLI/CLI.hpp>
#include <csignal>
#include <cstdio>
#include <map>

#include "cli/commands.hpp"
#include "course/lab.hpp"
#include "process/interrupt.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {

Course Options::course() const {
  return Course(course_folder(), course_file);
}

std::vector<fs::path> Options::folders() const {
  const Course known = course();
  if (labs.empty()) return known.lab_folders();
  std::vector<fs::path> found;
  for (const std::string& lab : labs) {
    const fs::path folder = known.find(lab);
    if (std::ranges::find(found, folder) == found.end()) found.push_back(folder);
  }
  return found;
}

namespace {

constexpr int usage_status = 2;

std::string check_seed(const std::string& typed) {
  const bool digits = typed.find_first_not_of("0123456789") == std::string::npos;
  return digits && !typed.empty() && typed.size() <= 18 ? "" : "a seed has 1 to 18 digits";
}

int run(int argc, char** argv) {
  CLI::App app("A course of MPI, OpenMP and CUDA labs, and its grader.", "parlabs");
  app.footer("LAB is lab03, 3 or the lab's folder. `./parlabs test` runs the project's own tests.");
  app.require_subcommand(0, 1);
  Options options;
  std::map<const CLI::App*, int (*)(const Options&)> commands;
  const auto add = [&](const char* name, const char* about, int (*command)(const Options&)) {
    CLI::App* added = app.add_subcommand(name, about);
    added->add_option("LAB", options.labs, "Which labs");
    commands[added] = command;
    return added;
  };

  CLI::App* grade = add("grade", "Grade the files in a lab's starter/", grade_command);
  grade->add_flag("--all", options.all, "Every lab")->excludes("LAB");
  grade->add_flag("--solution", options.solution, "Grade the reference solution instead");
  grade->add_option("--from", options.from, "Grade someone else's files instead, in a sandbox")
      ->check(CLI::ExistingDirectory)
      ->excludes("--solution");
  grade->add_option("--clock", options.clock, "The clock that `time` is graded on")
      ->check(CLI::IsMember({"virtual", "wall"}));
  grade->add_flag("--reveal", options.reveal, "Show the checks that the course file hides");
  CLI::App* list = add("list", "List the labs, or show a lab's parts and questions", list_command);
  CLI::App* verify = add("verify", "Prove the starters, solutions and variants", verify_command);
#ifdef PARLABS_BENCH
  add("bench", "Measure the time and memory that grading takes", bench_command)
      ->add_option("--class", options.class_size, "Measure only `batch`, on this many submissions")
      ->check(CLI::Range(1, 100'000));
#endif

  CLI::App* batch = app.add_subcommand("batch", "Grade a whole class");
  commands[batch] = batch_command;
  batch
      ->add_option_function<std::string>(
          "LAB", [&](const std::string& lab) { options.labs = {lab}; }, "Which lab")
      ->required();
  batch->add_option("SUBMISSIONS", options.batch.submissions, "A download, or a folder")
      ->required()
      ->check(CLI::ExistingPath);
  batch->add_option("--out", options.out, "The folder for the results")->required();
  batch->add_option("--jobs", options.batch.jobs, "Students at a time; by default one a CPU")
      ->check(CLI::Range(1, 4096));
  batch->add_option("--roster", options.batch.roster, "A Canvas or Moodle export to fill in")
      ->check(CLI::ExistingFile);
  batch->add_option("--column", options.batch.column, "The roster's column for this lab")
      ->needs("--roster");
  batch->add_option("--due", options.batch.due, "The deadline, for the column `late`");
  batch->add_flag("--slurm", options.batch.slurm, "Run as a Slurm job array");
  batch->add_option("--sbatch", options.batch.slurm_options, "An option for sbatch")
      ->needs("--slurm")
      ->allow_extra_args(false);
  CLI::App* worker = app.add_subcommand("batch-worker")->group("");
  commands[worker] = batch_worker_command;
  worker->add_option("WORD", options.batch.worker_words);

  for (CLI::App* command : {grade, list, batch, worker}) {
    command->add_option("--course", options.course_file, "In place of course.toml")
        ->check(CLI::ExistingFile);
  }
  for (CLI::App* command : {grade, verify, batch}) {
    const auto keep = [&](const std::string& digits) { options.seed = std::stoull(digits); };
    command->add_option_function<std::string>("--seed", keep, "For the inputs; random by default")
        ->type_name("N")
        ->check(check_seed);
  }
  for (CLI::App* command : {grade, list, verify}) {
    command->add_option("--format", options.format)->check(CLI::IsMember({"text", "json"}));
  }
  add("ctest-check", "", ctest_check_command)->group("")->add_option("--check", options.check);
  add("ctest-report", "", ctest_report_command)->group("");

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& error) {
    return app.exit(error) == 0 ? 0 : usage_status;
  }
  if (app.get_subcommands().empty()) {
    std::fputs(app.help().c_str(), stderr);
    return usage_status;
  }
  return commands.at(app.get_subcommands().front())(options);
}

}  // namespace
}  // namespace parlabs

int main(int argc, char** argv) {
  parlabs::catch_interrupts();
  std::signal(SIGCHLD, SIG_DFL);  // a parent that ignores it would hide the children's statuses
  try {
    return parlabs::run(argc, argv);
  } catch (const parlabs::Interrupted& interrupt) {
    std::signal(interrupt.signal, SIG_DFL);
    std::raise(interrupt.signal);
  } catch (const std::exception& fault) {
    std::fprintf(stderr, "parlabs: %s\n", fault.what());
  }
  return parlabs::usage_status;
}
