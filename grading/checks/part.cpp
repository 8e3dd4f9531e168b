#include "checks/part.hpp"

#include <algorithm>
#include <utility>

#include "checks/cpu_time.hpp"
#include "checks/endings.hpp"
#include "checks/items.hpp"
#include "checks/part_model.hpp"
#include "checks/pictures.hpp"
#include "checks/timing.hpp"
#include "process/fault.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"

namespace parlabs {
namespace {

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
    if (safety_.status == Status::passed && !job_.only && timing().has_gpu())
      timing().check_on_gpu(output_);

    PartReport report{{{Check::build, build_}, {Check::output, output_}, {Check::safety, safety_}},
                      time_.figures.empty() ? "" : timing().clock_note(),
                      {model_.tools.begin(), model_.tools.end()}};
    if (!part_.budgets.empty()) report.items.emplace(Check::time, time_);
    if (!runs_.empty()) draw_pictures(*spec_, runs_[0], report);
    return report;
  }

 private:
  Item item_for(Check check) const { return {part_.name, part_.worth(check)}; }

  bool wanted(Check check) const { return !job_.only || job_.only == check; }

  Timing timing() { return {job_, model_, *spec_, time_}; }

  // The plain build comes first and alone, so that a syntax error costs one compile.
  void check_build() {
    model_ = model_named(part_.model);
    builds_ = {{}};
    append(builds_, part_.builds);
    programs_.resize(builds_.size());
    run_together({[this] { programs_[0] = stages_.build(model_.checked.recipe); },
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
          [this, index] { programs_[index] = stages_.build(recipe_of(builds_[index], model_)); });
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
      first.push_back(guard(safety_, [&] { races = stages_.build(model_.races, safety_); }));
    }
    if (!part_.budgets.empty() && wanted(Check::time)) {
      first.push_back(guard(time_, [&] { clock = stages_.build(model_.clock, time_); }));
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
      second.push_back(guard(time_, [&] { timing().check_time(clock); }));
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

  void check_output() {
    runs_.resize(builds_.size());
    for (std::size_t index = 0; index < builds_.size(); ++index) {
      runs_[index] =
          stages_.run(spec_->cases_of(builds_[index].name), model_.checked, programs_[index]);
      // Code that ran into a limit would only do so again in the other builds.
      if (runs_[index].stop && runs_[index].stop->kind != Kind::crash) break;
    }
    for (Run& each : runs_) take_safety_findings(each);
    if (model_.lenient && runs_[0].stop && runs_[0].stop->kind == Kind::deadlock) {
      runs_[0] = stages_.run(spec_->cases_of(""), *model_.lenient, programs_[0]);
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
    const Build built = stages_.build(model_.clock->recipe);
    if (!built.program || banned_symbol(built.object, model_.clock_bans, job_.submission.source))
      return;
    Run repeatable = stages_.run(spec_->cases_of(""), *model_.clock, built);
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
    const Run racing = stages_.run(spec_->cases_of(""), *model_.races, built);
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

  const PartJob& job_;
  const Part& part_ = job_.submission.part;
  Model model_;
  const Stages stages_{job_.submission, model_};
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
