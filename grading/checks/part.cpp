#include "checks/part.hpp"

#include <algorithm>
#include <utility>

#include "checks/budgets.hpp"
#include "checks/build.hpp"
#include "checks/cluster_job.hpp"
#include "checks/cpu_time.hpp"
#include "checks/diagnostics.hpp"
#include "checks/endings.hpp"
#include "checks/on_gpu.hpp"
#include "checks/part_model.hpp"
#include "checks/pictures.hpp"
#include "checks/run.hpp"
#include "checks/wall_clock.hpp"
#include "process/fault.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

// Whether the item has the same fault already, perhaps from another input.
bool has(const Item& item, const Finding& finding) {
  return std::ranges::any_of(item.findings, [&](const Finding& known) {
    const bool same_lines =
        !known.locations.empty() && std::ranges::equal(known.locations, finding.locations, {},
                                                       &Location::line, &Location::line);
    return known == finding ||
           (known.kind == finding.kind && known.severity == finding.severity && same_lines);
  });
}

void add(Item& item, const Finding& finding) {
  if (!has(item, finding)) item.findings.push_back(finding);
}

// What a run leaves to say to the check that it belongs to.
void add_all(Item& item, const Run& run) {
  if (run.wrong) add(item, *run.wrong);
  if (run.stop) add(item, *run.stop);
  for (const Finding& finding : run.noticed) add(item, finding);
}

// A task that turns a fault that is not the student's into an `error` of the item.
std::function<void()> guard(Item& item, std::function<void()> work) {
  return [&item, work = std::move(work)] {
    try {
      work();
    } catch (const std::exception& fault) {
      item.status = Status::error;
      item.note = std::string("not graded: ") + fault.what();
    }
  };
}

void settle(Item& item) {
  item.status = std::max(item.status, status_of(item.findings));
}

// A check earns nothing unless the one that it rests on holds, even if it could not run itself.
void rest_on(const Item& earlier, Item& item, const std::string& note) {
  if (earlier.status == Status::passed || item.status == earlier.status) return;
  if (item.status != Status::failed) item.note = note;
  item.status = earlier.status;
}

class PartGrader {
 public:
  explicit PartGrader(const PartJob& job) : job_(job) {}

  PartReport grade() {
    guard(build_, [this] { check_build(); })();
    settle(build_);
    if (build_.status == Status::passed) check_runs();
    std::erase_if(time_.findings, [this](const Finding& finding) { return has(safety_, finding); });
    for (Item* item : {&output_, &safety_, &time_}) settle(*item);

    rest_on(build_, output_, "waits for the build");
    rest_on(build_, safety_, "waits for the build");
    rest_on(build_, time_, "waits for the build");
    rest_on(output_, safety_, "counts once the output is right");
    rest_on(output_, time_, "counts once the output is right");
    rest_on(safety_, time_, "counts once the code is safe");
    // Only code that is known to be safe and to end gets onto a GPU, which may drive a screen.
    if (safety_.status == Status::passed && !job_.only && has_gpu()) check_on_gpu();

    PartReport report{{{Check::build, build_}, {Check::output, output_}, {Check::safety, safety_}},
                      time_.figures.empty() ? "" : clock_note(),
                      {model_.tools.begin(), model_.tools.end()}};
    if (!part_.budgets.empty()) report.items.emplace(Check::time, time_);
    if (!runs_.empty()) draw_pictures(*spec_, runs_[0], report);
    return report;
  }

 private:
  Item item_for(Check check) const { return {part_.name, part_.worth(check)}; }

  bool wanted(Check check) const { return !job_.only || job_.only == check; }

  bool has_launcher() const { return model_.workers_are_ranks && !job_.cluster.launcher.empty(); }

  // Ranks that a launcher starts would be outside the sandbox.
  bool uses_launcher() const { return has_launcher() && !job_.submission.sandbox; }

  // Empty if the wall clock has a speedup to measure.
  std::string why_no_real_speedup() const {
    if (!model_.wall || !has_speedup(part_.budgets, *spec_)) return "these budgets are set for it";
    const int workers = workers_of_speedup(*spec_);
    if (!model_.workers_are_ranks || workers <= most_local_ranks || uses_launcher()) return "";
    return text(workers, " ranks need a launcher", has_launcher() ? ", which no sandbox has" : "");
  }

  bool is_on_the_wall_clock() const {
    return job_.clock == Clock::wall && why_no_real_speedup().empty();
  }

  std::string clock_note() const {
    if (spec_->counts_results) return "";
    if (job_.clock != Clock::wall || model_.clock_is_cpu_time) return model_.clock_note;
    if (has_gpu()) return model_.clock_note + ". Times on a GPU are real ones (docs/gpu.md)";
    if (!is_on_the_wall_clock()) {
      return text(model_.clock_note,
                  ", under the wall clock too: ", model_.gpu ? why_no_gpu() : why_no_real_speedup(),
                  ", so no real time is graded");
    }
    if (uses_launcher()) {
      return text("MPI speedups are real ones, by the wall clock of the ranks that ",
                  job_.cluster.launcher.front(), " started (docs/cluster.md)");
    }
    return text("Speedups are real ones, by this machine's wall clock (docs/openmp.md)",
                has_launcher() ? ". The launcher is not used, since it leaves the sandbox" : "");
  }

  std::string why_no_gpu() const {
    const std::string& fault = model_.gpu->fault;
    return fault.empty() && job_.submission.sandbox ? "the sandbox hides the GPU" : fault;
  }

  bool has_gpu() const { return model_.gpu && why_no_gpu().empty(); }

  Build build(const Recipe& recipe) const { return build_program(job_.submission, model_, recipe); }

  Run run(const std::vector<Case>& cases, const Stage& stage, const Build& built) const {
    return run_cases(cases, model_, stage, *built.program, job_.submission);
  }

  // The plain build comes first and alone, so that a syntax error costs one compile.
  void check_build() {
    model_ = model_named(part_.model);
    builds_ = {{}};
    append(builds_, part_.builds);
    programs_.resize(builds_.size());
    run_together({[this] { programs_[0] = build(model_.checked.recipe); },
                  [this] { spec_ = job_.make_spec(); }});
    if (spec_->cases_of("").empty() && part_.builds.empty())
      throw Fault("grader.cpp has no case for this part");
    for (const Case& one : spec_->checked_cases) {
      if (std::ranges::find(builds_, one.build, &ExtraBuild::name) == builds_.end()) {
        throw Fault("lab.toml has no build named \"" + one.build + "\"");
      }
    }
    model_ = model_for(part_, *spec_);
    build_.findings = programs_[0].findings;
    if (model_.clock_is_cpu_time && !part_.budgets.empty()) {
      if (auto choice = choice_of_instruction_set(job_.submission.source)) add(build_, *choice);
    }
    if (programs_[0].program) check_extra_builds();
  }

  void check_extra_builds() {
    Tasks tasks;
    for (std::size_t index = 1; index < builds_.size(); ++index) {
      tasks.emplace_back(
          [this, index] { programs_[index] = build(recipe_of(builds_[index], model_)); });
    }
    run_together(tasks);
    for (std::size_t index = 1; index < builds_.size(); ++index) {
      for (Finding finding : programs_[index].findings) {
        finding.input = "built with " + joined(builds_[index].flags, " ");
        add(build_, finding);
        if (finding.is_error()) return;
      }
    }
  }

  void check_runs() {
    Build races;
    Build clock;
    // The later programs are built while the first one runs.
    Tasks first = {guard(output_, [&] { check_output(); })};
    if (model_.races && wanted(Check::safety)) {
      first.push_back(guard(safety_, [&] { races = build_stage(model_.races, safety_); }));
    }
    if (!part_.budgets.empty() && wanted(Check::time)) {
      first.push_back(guard(time_, [&] { clock = build_stage(model_.clock, time_); }));
    }
    run_together(first);
    if (output_.status == Status::error) return;
    for (const Finding& finding : unsafe_) add(safety_, finding);

    Tasks second;
    // Code that ran into a limit would only do so again. A crash may come from a race.
    if (races.program && (!runs_[0].stop || runs_[0].stop->kind == Kind::crash)) {
      second.push_back(guard(safety_, [&] { check_races(races); }));
    }
    if (clock.program && std::ranges::all_of(runs_, &Run::output_holds)) {
      second.push_back(guard(time_, [&] { check_time(clock); }));
    }
    run_together(second);
    if (has_race_ && wanted(Check::output)) guard(output_, [&] { rerun_without_luck(); })();

    output_.wall_seconds = runs_[0].wall_seconds;
    // One build's failure is enough to act on.
    const auto failed = std::ranges::find_if_not(runs_, &Run::output_holds);
    const Run& shown = failed == runs_.end() ? runs_[0] : *failed;
    add_all(output_, shown);
    output_.printed = shown.printed;
  }

  Build build_stage(const std::optional<Stage>& stage, Item& item) const {
    if (!stage) throw Fault("the " + part_.model + " model has no clock, so it takes no budget");
    if (!stage->fault.empty()) throw Fault(stage->fault);
    Build built = build(stage->recipe);
    if (built.program) return built;
    // The file has passed `build`, so what stops it here is a gap in this checker.
    Finding finding = built.findings.front();
    if (finding.kind == Kind::compile_error) {
      finding.kind = Kind::unsupported;
      finding.message = "this check cannot build the file: " + finding.message;
    }
    add(item, finding);
    return built;
  }

  void check_output() {
    runs_.resize(builds_.size());
    for (std::size_t index = 0; index < builds_.size(); ++index) {
      runs_[index] = run(spec_->cases_of(builds_[index].name), model_.checked, programs_[index]);
      // Code that ran into a limit would only do so again in the other builds.
      if (runs_[index].stop && runs_[index].stop->kind != Kind::crash) break;
    }
    for (Run& each : runs_) take_safety_findings(each);
    if (model_.lenient && runs_[0].stop && runs_[0].stop->kind == Kind::deadlock) {
      runs_[0] = run(spec_->cases_of(""), *model_.lenient, programs_[0]);
      take_safety_findings(runs_[0]);
    }
  }

  // What racing threads return is luck, and a score must not be. On the clock they interleave in
  // the same way on every machine, so that run decides `output`. With no clock, no run can.
  void rerun_without_luck() {
    if (!model_.clock) {
      runs_[0].wrong = {Kind::race,
                        "the threads race, so any result is luck\nMend what `safety` found."};
      return;
    }
    if (!model_.clock->fault.empty()) throw Fault(model_.clock->fault);
    const Build built = build(model_.clock->recipe);
    if (!built.program || banned_symbol(built.object, model_.clock_bans, job_.submission.source))
      return;
    Run repeatable = run(spec_->cases_of(""), *model_.clock, built);
    if (repeatable.stop && repeatable.stop->kind == Kind::unsupported) return;
    if (runs_[0].wrong && repeatable.output_holds()) add(safety_, *runs_[0].wrong);
    runs_[0] = std::move(repeatable);
    take_safety_findings(runs_[0]);
  }

  // A hint stays with a wrong output, which it may explain.
  void take_safety_findings(Run& run) {
    if (run.stop && is_about_safety(run.stop->kind)) unsafe_.push_back(*run.stop);
    std::erase_if(run.noticed, [&](const Finding& finding) {
      const bool moves = is_about_safety(finding.kind) && (finding.is_error() || !run.wrong);
      if (moves) unsafe_.push_back(finding);
      return moves;
    });
  }

  void check_races(const Build& built) {
    const Run racing = run(spec_->cases_of(""), *model_.races, built);
    has_race_ = std::ranges::any_of(racing.noticed, [](const Finding& finding) {
      return finding.kind == Kind::race && finding.is_error();
    });
    for (const Finding& finding : racing.noticed) {
      if (is_about_safety(finding.kind) || finding.kind == Kind::unsupported) add(safety_, finding);
    }
    if (has_race_ || !runs_[0].output_holds()) return;  // anything else is explained already
    if (racing.stop) add(safety_, *racing.stop);
    if (std::optional<Finding> wrong = racing.wrong) {
      wrong->message +=
          "\nThis case was right in another run, so it depends on the threads' order.";
      add(safety_, *wrong);
    }
  }

  void check_time(const Build& built) {
    if (const auto banned =
            banned_symbol(built.object, model_.clock_bans, job_.submission.source)) {
      return add(time_, *banned);
    }
    if (model_.clock_is_cpu_time) return check_cpu_time(built);
    if (is_on_the_wall_clock() && !uses_launcher()) require_cores_for(*spec_);
    Run timed = run(spec_->timed_cases, *model_.clock, built);
    std::erase_if(timed.noticed, [](const Finding& finding) { return !finding.is_error(); });
    // A run that was stopped has no figures, but a part's only budget says what it is too slow at.
    if (timed.stop && timed.stop->kind == Kind::timeout && part_.budgets.size() == 1) {
      timed.stop->message += "\n" + part_.budgets.front().advice;
    }
    add_all(time_, timed);
    if (!timed.output_holds()) return;
    if (is_on_the_wall_clock()) return check_wall_time(std::move(timed));
    judge_budgets(part_.budgets, *spec_, std::move(timed), time_);
  }

  void check_cpu_time(const Build& built) {
    const auto launch = [&](const std::vector<Case>& cases) {
      return run(cases, *model_.clock, built);
    };
    std::vector<Location> remarks;
    if (std::ranges::count(part_.budgets, "vectoriser", &Budget::show) > 0) {
      remarks = vectoriser_remarks(built.log, job_.submission.source);
    }
    if (const auto failed = judge_cpu_time(part_.budgets, *spec_, launch, remarks, time_)) {
      add_all(time_, *failed);
    }
  }

  void check_wall_time(Run modelled) {
    const Build built = build_stage(model_.wall, time_);
    if (!built.program) return;
    RealCores cores{
        [&](const std::vector<Case>& cases) { return run(cases, *model_.wall, built); }};
    std::optional<ClusterJob> cluster;
    if (uses_launcher()) {
      cluster.emplace(job_.cluster, *built.program, job_.submission.source);
      cores = {[&](const std::vector<Case>& cases) { return cluster->run(cases); },
               [&](int /*count*/) { return cluster->had_free_cpus(); }};
    }
    if (const auto failed =
            judge_on_the_wall_clock(part_.budgets, *spec_, std::move(modelled), cores, time_)) {
      add_all(time_, *failed);
    }
  }

  GpuTrial run_on_gpu(int runs) {
    const Build built = build(model_.gpu->recipe);
    if (!built.program) throw Fault("the file does not build for it: " + built.findings[0].message);
    const auto launch = [&](const std::vector<Case>& cases) {
      return run(cases, *model_.gpu, built);
    };
    return try_on_gpu(*spec_, launch, runs);
  }

  // Only the wall clock lets a GPU change a verdict, and only one that the counts have left a pass.
  void check_on_gpu() {
    const auto budget = std::ranges::find(part_.budgets, gpu_budget, &Budget::name);
    const bool graded = job_.clock == Clock::wall && budget != part_.budgets.end() &&
                        time_.status == Status::passed;
    try {
      const GpuTrial trial = run_on_gpu(graded ? graded_gpu_runs : 1);
      if (!graded || !trial.failure) remark_on(trial, output_);
      if (graded) judge_gpu_time(trial, *budget, time_);
      settle(time_);
    } catch (const std::exception& fault) {
      const std::string why = std::string("this machine's GPU gave no result: ") + fault.what();
      if (graded) {
        time_.status = Status::error;
        time_.note = "not graded: " + why +
                     "\nGrade again once it is free and works, or with --clock virtual.";
      } else {
        output_.note = why;
      }
    }
  }

  const PartJob& job_;
  const Part& part_ = job_.submission.part;
  Model model_;
  std::optional<Spec> spec_;
  std::vector<ExtraBuild> builds_;  // the plain one, which has no name, and then the part's own
  std::vector<Build> programs_;     // one for each of them
  std::vector<Run> runs_;           // likewise; they decide `output`
  std::vector<Finding> unsafe_;     // from the runs for `output`
  bool has_race_ = false;
  Item build_ = item_for(Check::build);
  Item output_ = item_for(Check::output);
  Item safety_ = item_for(Check::safety);
  Item time_ = item_for(Check::time);
};

}  // namespace

PartReport grade_part(const PartJob& job) {
  return PartGrader(job).grade();
}

}  // namespace parlabs
