#include "checks/program_threads.hpp"

#include <algorithm>

#include "checks/build.hpp"
#include "checks/endings.hpp"
#include "checks/program_launch.hpp"
#include "checks/scaling.hpp"
#include "models/races.hpp"
#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/parallel.hpp"
#include "process/strings.hpp"
#include "process/words.hpp"
#include "racewatch/settings.hpp"
#include "views/openmp_speedup.hpp"
#include "views/openmp_timeline.hpp"

namespace parlabs {
namespace {

const std::string no_speedup = "there is no virtual speedup, since ";

// Of the clock's costs, those that say where the time went. The others are for graders.
void keep_times(Execution::Costs& costs) {
  std::erase_if(costs, [](const auto& cost) {
    return !cost.first.ends_with("_seconds") || cost.first == "wall_seconds";
  });
}

class ThreadedRun {
 public:
  ThreadedRun(const Program& program, const RunSettings& settings)
      : program_(program), settings_(settings) {}

  Execution run() {
    build();
    if (!checked_.program) return {.findings = checked_.findings};
    first_ = launch_keeping_input(program_, {model_.checked, *checked_.program, input_}, settings_);
    first_.add(checked_.findings);
    if (std::ranges::any_of(first_.findings, was_stopped)) {
      add_early_races();
    } else {
      check_and_time();
    }
    if (settings_.traced && settings_.threads && !starts_threads(program_, checked_)) add_views();
    return first_;
  }

 private:
  void check_and_time() {
    const bool is_timed = settings_.threads && !first_.cut_short;
    const bool can_be_timed = is_timed && !starts_threads(program_, checked_);
    Execution racing;
    Execution on_all;
    Execution on_one;
    Tasks tasks = {[&] { racing = check_races(); }};
    if (can_be_timed) tasks.emplace_back([&] { on_all = time_on(*settings_.threads); });
    if (can_be_timed) tasks.emplace_back([&] { on_one = time_on(1); });
    run_together(tasks);

    add_races(racing);
    if (can_be_timed) {
      add_times(on_all, on_one);
    } else if (is_timed) {
      first_.add({hint_about(no_speedup + "the program starts threads of its own",
                             {Kind::unsupported, "The clock follows only those of OpenMP."})});
    }
  }

  static bool was_stopped(const Finding& finding) {
    return finding.is_error() && ends_a_run(finding.kind) && finding.kind != Kind::crash;
  }

  void build() {
    const auto build_for = [this](const Stage& stage, ProgramBuild& built) {
      return [&, this] { built = build_whole_program(program_, model_, stage); };
    };
    Tasks tasks = {build_for(model_.checked, checked_), build_for(*model_.races, races_)};
    if (settings_.threads) tasks.emplace_back(build_for(*model_.clock, clock_));
    run_together(tasks);
  }

  Execution run_again(const Stage& stage, const ProgramBuild& built,
                      const RunSettings& settings) const {
    if (!built.program) return {.cut_short = true, .findings = built.findings};
    try {
      return launch_program(program_, {stage, *built.program, input_, true}, settings);
    } catch (const Fault& fault) {
      return {.cut_short = true, .findings = {{Kind::unsupported, fault.what()}}};
    }
  }

  static bool has_race(const Execution& execution) {
    return std::ranges::count(execution.findings, Kind::race, &Finding::kind) > 0;
  }

  RunSettings briefly() const {
    RunSettings brief = settings_;
    brief.cpu_seconds = std::min(brief.cpu_seconds, 2.0);
    return brief;
  }

  Execution check_briefly() const { return run_again(*model_.races, races_, briefly()); }

  // The order in which threads take a lock can hide a race, so both orders get a run.
  Execution with_other_order(const Execution& racing, const ProgramBuild& built) const {
    if (!got_as_far(racing) || !racing.metrics.contains(std::string(racewatch::takes_locks))) {
      return racing;
    }
    return run_again(second_run_of(*model_.races), built, settings_);
  }

  // A long program is checked optimised. That can clear it but not blame it, since the optimiser
  // may read a variable ahead of the test that guards it.
  Execution check_races() const {
    const Execution brief = check_briefly();
    if (has_race(brief) || std::ranges::none_of(brief.findings, was_stopped)) {
      return with_other_order(brief, races_);
    }
    const auto check = [this](const ProgramBuild& built) {
      return with_other_order(run_again(*model_.races, built, settings_), built);
    };
    const Execution quick = check(build_whole_program(program_, model_, optimised(*model_.races)));
    return has_race(quick) ? check(races_) : quick;
  }

  // A program that was stopped would only be stopped again, but a race may be why.
  void add_early_races() {
    for (const Finding& finding : check_briefly().findings) {
      if (finding.kind == Kind::race) first_.add({finding});
    }
  }

  Execution time_on(int cores) const {
    RunSettings settings = for_timing(settings_, first_);
    settings.threads = cores;
    return run_again(*model_.clock, clock_, settings);
  }

  // One that fails where the first run did not has found something else outside, such as no input.
  bool got_as_far(const Execution& later) const {
    return !later.cut_short && (later.exit_code == 0 || later.exit_code == first_.exit_code);
  }

  void add_unless_known(const Finding& finding) {
    const bool known = std::ranges::any_of(first_.findings, [&](const Finding& earlier) {
      return earlier.kind == finding.kind && earlier.severity == finding.severity &&
             earlier.locations == finding.locations;
    });
    if (!known) first_.add({finding});
  }

  // Only a check that has seen all of the program may leave it without an error.
  void add_races(const Execution& racing) {
    for (const Finding& finding : racing.findings) {
      if (is_about_safety(finding.kind)) add_unless_known(finding);
    }
    if (got_as_far(racing) || std::ranges::any_of(first_.findings, &Finding::is_error)) return;
    const Finding reason = first_error(racing);
    const std::string advice =
        reason.kind == Kind::timeout
            ? ". It is several times slower than the first run: give the program a smaller input, "
              "or more time with --seconds."
            : "";
    first_.add({{Kind::unsupported,
                 "the race check, which runs the program a second time, did not get to its end\n" +
                     first_line(reason.message) + advice,
                 reason.locations}});
  }

  void add_times(Execution on_all, const Execution& on_one) {
    if (!got_as_far(on_all)) return explain_no_time(first_error(on_all));
    // A program may need its threads. One core would then take the time of all their work.
    const double lone_seconds = got_as_far(on_one) ? on_one.metrics.at("virtual_seconds")
                                                   : on_all.metrics.at("blocks") * 1e-9;
    if (!got_as_far(on_one)) {
      first_.add(
          {hint_about("the program does not end well on one thread, so the speedup is "
                      "against the sum of its threads' work",
                      first_error(on_one))});
    }
    keep_times(on_all.metrics);
    first_.metrics.merge(on_all.metrics);
    const double seconds = first_.metrics.at("virtual_seconds");
    first_.metrics["threads"] = *settings_.threads;
    first_.metrics["one_core_seconds"] = lone_seconds;
    first_.metrics["virtual_speedup"] = seconds > 0 ? lone_seconds / seconds : 1;
    for (Execution::Line& line : on_all.lines) {
      keep_times(line.costs);
      if (!line.costs.empty()) first_.lines.push_back(line);
    }
    first_.clock_note = model_.clock_note;
  }

  // The clock's order of the threads is one that real cores could take too.
  void explain_no_time(Finding reason) {
    if (reason.kind != Kind::deadlock || first_.status() != Status::passed) {
      return first_.add(
          {hint_about(no_speedup + "the run on the virtual clock did not end well", reason)});
    }
    reason.message += "\nThis showed on the virtual clock, where the threads run in another order.";
    first_.add({reason});
  }

  // From runs of their own, so that asking for a page changes no finding.
  void add_views() {
    const bool was_timed = first_.metrics.contains("virtual_speedup");
    const RunSettings limits = was_timed ? for_timing(settings_, first_) : briefly();
    Tasks tasks = {[&] {
      first_.views = openmp_timelines(run_again(traced(*model_.clock), clock_, limits).traces);
    }};
    std::map<int, Execution> smaller;
    for (const int team : teams_below(was_timed ? *settings_.threads : 1)) {
      tasks.emplace_back([this, team, &timed = smaller[team]] { timed = time_on(team); });
    }
    run_together(tasks);
    if (!was_timed) return;

    Scaling scaling{{{1, first_.metrics.at("one_core_seconds")},
                     {*settings_.threads, first_.metrics.at("virtual_seconds")}},
                    first_.metrics,
                    first_.lines};
    for (const auto& [team, timed] : smaller) {
      if (got_as_far(timed)) scaling.seconds[team] = timed.metrics.at("virtual_seconds");
    }
    append(first_.views, openmp_speedup(scaling));
  }

  const Program& program_;
  const RunSettings& settings_;
  const Model model_ = openmp_model();
  const ScratchFolder folder_;
  const fs::path input_ = folder_ / "input";
  ProgramBuild checked_;
  ProgramBuild races_;
  ProgramBuild clock_;
  Execution first_;  // the run that the user sees, to which the later ones add
};

}  // namespace

bool starts_threads(const Program& program, const ProgramBuild& build) {
  const std::vector<Ban> bans = openmp_model().clock_bans;
  return std::ranges::any_of(build.objects, [&](const std::string& object) {
    return banned_symbol(object, bans, program.units.front().source).has_value();
  });
}

Execution run_on_threads(const Program& program, const RunSettings& settings) {
  return ThreadedRun(program, settings).run();
}

}  // namespace parlabs
