// Every command's arguments. The only file that includes CLI11, which is slow to compile.
#include <CLI/CLI.hpp>
#include <algorithm>
#include <cstdio>
#include <map>

#include "checks/program_ranks.hpp"
#include "checks/program_threads.hpp"
#include "cli/commands.hpp"
#include "process/fault.hpp"
#include "process/spelling.hpp"
#include "process/strings.hpp"
#include "report/platforms.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

std::string check_seed(const std::string& typed) {
  const bool digits = typed.find_first_not_of("0123456789") == std::string::npos;
  return digits && !typed.empty() && typed.size() <= 18 ? "" : "a seed has 1 to 18 digits";
}

std::string check_image(const std::string& typed) {
  const bool plain = lower_case(typed).find_first_not_of(
                         "abcdefghijklmnopqrstuvwxyz0123456789._-/:@") == std::string::npos;
  return plain && !typed.empty() ? "" : "that is not the name of an image";
}

std::string check_folder(const std::string& typed) {
  return fs::is_directory(typed) ? "" : typed + " is not a folder. If it is an archive, unpack it.";
}

std::string check_launcher(const std::string& typed) {
  try {
    launcher_words(typed);
    return "";
  } catch (const Fault& fault) {
    return fault.what();
  }
}

Words with_platforms(Words names) {
  append(names, platform_names);
  return names;
}

class CommandLine {
 public:
  CommandLine() {
    app_.footer(
        "LAB is lab03, 3 or the lab's folder. `./parlabs test` runs the project's own tests.");
    app_.require_subcommand(0, 1);
    app_.set_version_flag("--version", joined(tool_words("version"), ""));
    add_for_students();
    add_for_getting_on();
    add_run();
    add_for_instructors();
    add_batch();
    add_for_authors();
    add_for_scripts();
  }

  int run(int argc, char** argv) {
    if (argc > 1 && (argv[1] == std::string_view("run") || argv[1] == std::string_view("debug"))) {
      char** const dashes = std::find(argv, argv + argc, std::string_view("--"));
      if (dashes != argv + argc) options_.run.arguments.assign(dashes + 1, argv + argc);
      argc = static_cast<int>(dashes - argv);
    }
    try {
      app_.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
      if (argc > 1 && app_.get_subcommands().empty()) suggest_command(argv[1]);
      return app_.exit(error) == 0 ? 0 : usage_status;
    }
    if (app_.get_subcommands().empty()) {
      std::fputs(app_.help().c_str(), stderr);
      return usage_status;
    }
    return commands_.at(app_.get_subcommands().front())(options_);
  }

 private:
  using Command = int (*)(const Options&);

  void suggest_command(const std::string& typed) const {
    for (const auto& [known, command] : commands_) {
      if (known->get_group().empty() || !is_nearly(typed, known->get_name())) continue;
      throw Fault("there is no command \"" + typed + "\". Did you mean " + known->get_name() + "?");
    }
  }

  // One with no description is left out of the help.
  CLI::App* add(const char* name, const std::string& about, Command command) {
    CLI::App* added = app_.add_subcommand(name, about);
    if (about.empty()) added->group("");
    commands_[added] = command;
    return added;
  }

  CLI::App* add_on_labs(const char* name, const std::string& about, Command command) {
    CLI::App* added = add(name, about, command);
    added->add_option("LAB", options_.labs, "Which labs");
    take_course(added);
    return added;
  }

  CLI::App* add_on_one_lab(const char* name, const std::string& about, Command command) {
    CLI::App* added = add(name, about, command);
    const auto keep = [this](const std::string& lab) { options_.labs = {lab}; };
    added->add_option_function<std::string>("LAB", keep, "Which lab")->required();
    take_course(added);
    return added;
  }

  void take_course(CLI::App* command) {
    command->add_option("--course", options_.course_file, "In place of course.toml")
        ->check(CLI::ExistingFile);
  }

  void take_seed(CLI::App* command) {
    const auto keep = [this](const std::string& digits) { options_.seed = std::stoull(digits); };
    command->add_option_function<std::string>("--seed", keep, "For the inputs")
        ->type_name("N")
        ->check(check_seed);
  }

  void take_format(CLI::App* command, const Words& formats = {"text", "json"}) {
    command->add_option("--format", options_.format)->check(CLI::IsMember(formats));
  }

  void take_jobs(CLI::App* command) {
    command->add_option("--jobs", options_.batch.jobs, "Students at a time; by default one a CPU")
        ->check(CLI::Range(1, 4096));
  }

  void add_for_students() {
    CLI::App* grade = add_on_labs("grade", "Grade the files in a lab's starter/", grade_command);
    grade->add_flag("--all", options_.all, "Every lab")->excludes("LAB");
    grade->add_flag("--solution", options_.solution, "Grade the reference solution instead");
    grade->add_option("--from", options_.from, "Grade someone else's files instead, in a sandbox")
        ->check(check_folder)
        ->excludes("--solution");
    grade->add_option("--clock", options_.clock, "The clock that `time` is graded on")
        ->check(CLI::IsMember({"virtual", "wall"}));
    grade->add_option("--launcher", options_.launcher, "Time MPI parts on a cluster, through this")
        ->type_name("COMMAND")
        ->check(check_launcher)
        ->excludes("--from");
    grade->add_option("--shared-folder", options_.shared_folder, "One that its nodes all see")
        ->check(CLI::ExistingDirectory);
    grade->add_flag("--reveal", options_.reveal, "Show the checks that the course file hides");
    take_seed(grade);
    take_format(grade, with_platforms({"text", "json", "html", "trace", "junit"}));

    take_format(add_on_labs(
        "list", "List the labs with your scores, or one lab's parts and questions", list_command));
    add_on_one_lab("pack", "Grade a lab, and write the zip to hand in", pack_command)
        ->add_option("--out", options_.out, "A folder, or a name that ends in .zip");
    add("init", "Write a course folder with the stock labs", init_command)
        ->add_option("DIR", options_.out)
        ->required();
    add("update", "Bring a later release into this course folder", update_command)
        ->add_option("DIR", options_.from, "The later release")
        ->required()
        ->check(CLI::ExistingDirectory);
  }

  void add_for_getting_on() {
    add_on_one_lab("watch", "Grade a lab again whenever you save", watch_command);
    add_on_one_lab("hint", "Show the next hint for the part that fails", hint_command)
        ->add_option("PART", options_.part, "For this part instead");
    CLI::App* debug = add_on_one_lab("debug", "Run a failing case under gdb", debug_command);
    debug->footer("What follows -- goes to gdb.");
    debug->add_option("PART", options_.part, "Which part")->required();
    debug->add_option("--rank", options_.rank, "The MPI rank that gdb holds; by default 0")
        ->check(CLI::Range(0, most_ranks));
    take_seed(debug);
    add_on_one_lab("reset", "Put the starters back, and keep a copy of your work", reset_command)
        ->add_option("PART", options_.part, "Only this part");
    take_course(add("doctor", "Say what this machine can grade", doctor_command));
  }

  void add_run() {
    RunOptions& given = options_.run;
    CLI::App* run =
        add("run", "Run an MPI, OpenMP, CUDA, C++ or C program under the checkers", run_command);
    run->footer("What follows -- goes to the program.");
    run->add_option("FILE", given.files, "Its sources")->required()->check(CLI::ExistingFile);
    run->add_option("-I", given.include_folders, "A folder with headers")
        ->check(CLI::ExistingDirectory)
        ->allow_extra_args(false);
    run->add_option("-D", given.macros, "NAME or NAME=value")->allow_extra_args(false);
    run->add_option("--ranks", given.ranks, "Run it as an MPI program, on this many ranks")
        ->check(CLI::Range(1, most_ranks));
    run->add_option("--threads", given.threads, "Run it as an OpenMP program, on this many threads")
        ->check(CLI::Range(1, most_threads));
    run->add_option("--seconds", given.cpu_seconds, "The CPU time that it may take; by default 60")
        ->check(CLI::Range(0.1, 1e6));
    take_format(run, {"text", "json", "html", "trace"});
  }

  void add_for_instructors() {
    CLI::App* release =
        add_on_labs("release", "Write labs out, for students or an autograder", release_command);
    release->add_flag("--all", options_.all, "Every lab")->excludes("LAB");
    release->add_option("--out", options_.out, "A new folder, or an earlier release")->required();
    release->add_option("--for", options_.audience)
        ->check(CLI::IsMember(with_platforms({"students"})));
    release->add_option("--image", options_.image, "The name that the bundle's image will have")
        ->check(check_image);
  }

  void add_batch() {
    BatchOptions& given = options_.batch;
    CLI::App* batch = add_on_one_lab("batch", "Grade a whole class", batch_command);
    batch->add_option("SUBMISSIONS", given.submissions, "A download, or a folder")
        ->required()
        ->check(CLI::ExistingPath);
    batch->add_option("--out", options_.out, "The folder for the results")->required();
    take_jobs(batch);
    take_seed(batch);
    batch->add_option("--roster", given.roster, "A Canvas or Moodle export to fill in")
        ->check(CLI::ExistingFile);
    batch->add_option("--column", given.column, "The roster's column for this lab");
    batch->add_option("--due", given.due, "The deadline, for the column `late`");
    batch->add_option("--encoding", given.encoding, "Of names and rosters that are not UTF-8");
    batch->add_flag("--slurm", given.slurm, "Run as a Slurm job array");
    batch->add_option("--sbatch", given.slurm_options, "An option for sbatch")
        ->needs("--slurm")
        ->allow_extra_args(false);

    CLI::App* worker = add("batch-worker", "", batch_worker_command);
    worker->add_option("WORD", given.worker_words);
    take_course(worker);
    take_jobs(worker);
  }

  void add_for_authors() {
    CLI::App* create = add("new", "Write a new lab, to make your own", new_command);
    create->add_option("NAME", options_.name, "scan, lab41-scan, or a path")->required();
    take_course(create);
    CLI::App* verify =
        add_on_labs("verify", "Prove the starters, solutions and variants", verify_command);
    take_seed(verify);
    take_format(verify);
#ifdef PARLABS_BENCH
    CLI::App* bench = add_on_labs("bench",
                                  "Measure grading, or: bench commands|mpi|run|simulator, "
                                  "edits|fairness|openmp|solutions [LAB...], gpu [STEP...]",
                                  bench_command);
    bench->add_option("--class", options_.class_size, "Measure only `batch`, on this many students")
        ->check(CLI::Range(1, 100'000));
    take_jobs(bench);
#endif
  }

  void add_for_scripts() {
    add("ship", "", ship_command)->add_option("DIR", options_.out)->required();
    add("prepare", "", prepare_command)->add_option("COURSE", options_.name)->required();
    CLI::App* autograde = add("autograde", "", autograde_command);
    autograde->add_option("COURSE", options_.name)->required();
    autograde->add_option("--for", options_.audience)
        ->required()
        ->check(CLI::IsMember(platform_names));
    autograde->add_option("--from", options_.from)->required();
    autograde->add_option("--out", options_.out)->required();
    add("ctest-labs", "", ctest_labs_command);
    add_on_labs("ctest-check", "", ctest_check_command)->add_option("--check", options_.check);
    add_on_labs("ctest-report", "", ctest_report_command)->add_flag("--shared", options_.shared);
  }

  CLI::App app_{"A course of MPI, OpenMP and CUDA labs, and its grader.", "parlabs"};
  Options options_;
  std::map<const CLI::App*, Command> commands_;
};

}  // namespace

int run_command_line(int argc, char** argv) {
  return CommandLine().run(argc, argv);
}

}  // namespace parlabs
