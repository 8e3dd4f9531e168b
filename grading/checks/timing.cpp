#include "checks/timing.hpp"

#include <algorithm>

#include "checks/budgets.hpp"
#include "checks/cluster_job.hpp"
#include "checks/cpu_time.hpp"
#include "checks/diagnostics.hpp"
#include "checks/items.hpp"
#include "checks/wall_clock.hpp"
#include "process/strings.hpp"

namespace parlabs {

bool Timing::has_launcher() const {
  return model_.workers_are_ranks && !job_.cluster.launcher.empty();
}

// Ranks that a launcher starts would be outside the sandbox.
bool Timing::uses_launcher() const {
  return has_launcher() && !job_.submission.sandbox;
}

// Empty if the wall clock has a speedup to measure.
std::string Timing::why_no_real_speedup() const {
  if (!model_.wall || !has_speedup(part_.budgets, spec_)) return "these budgets are set for it";
  const int workers = workers_of_speedup(spec_);
  if (!model_.workers_are_ranks || workers <= most_local_ranks || uses_launcher()) return "";
  return text(workers, " ranks need a launcher", has_launcher() ? ", which no sandbox has" : "");
}

bool Timing::is_on_the_wall_clock() const {
  return job_.clock == Clock::wall && why_no_real_speedup().empty();
}

std::string Timing::clock_note() const {
  if (spec_.counts_results) return "";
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

std::string Timing::why_no_gpu() const {
  const std::string& fault = model_.gpu->fault;
  return fault.empty() && job_.submission.sandbox ? "the sandbox hides the GPU" : fault;
}

bool Timing::has_gpu() const {
  return model_.gpu && why_no_gpu().empty();
}

void Timing::check_time(const Build& built) {
  if (const auto banned = banned_symbol(built.object, model_.clock_bans, job_.submission.source)) {
    return add(time_, *banned);
  }
  if (model_.clock_is_cpu_time) return check_cpu_time(built);
  if (is_on_the_wall_clock() && !uses_launcher()) require_cores_for(spec_);
  Run timed = stages_.run(spec_.timed_cases, *model_.clock, built);
  std::erase_if(timed.noticed, [](const Finding& finding) { return !finding.is_error(); });
  // A run that was stopped has no figures, but a part's only budget says what it is too slow at.
  if (timed.stop && timed.stop->kind == Kind::timeout && part_.budgets.size() == 1) {
    timed.stop->message += "\n" + part_.budgets.front().advice;
  }
  add_all(time_, timed);
  if (!timed.output_holds()) return;
  if (is_on_the_wall_clock()) return check_wall_time(std::move(timed));
  judge_budgets(part_.budgets, spec_, std::move(timed), time_);
}

void Timing::check_cpu_time(const Build& built) {
  const auto launch = [&](const std::vector<Case>& cases) {
    return stages_.run(cases, *model_.clock, built);
  };
  std::vector<Location> remarks;
  if (std::ranges::count(part_.budgets, "vectoriser", &Budget::show) > 0) {
    remarks = vectoriser_remarks(built.log, job_.submission.source);
  }
  if (const auto failed = judge_cpu_time(part_.budgets, spec_, launch, remarks, time_)) {
    add_all(time_, *failed);
  }
}

void Timing::check_wall_time(Run modelled) {
  const Build built = stages_.build(model_.wall, time_);
  if (!built.program) return;
  RealCores cores{
      [&](const std::vector<Case>& cases) { return stages_.run(cases, *model_.wall, built); }};
  std::optional<ClusterJob> cluster;
  if (uses_launcher()) {
    cluster.emplace(job_.cluster, *built.program, job_.submission);
    cores = {[&](const std::vector<Case>& cases) { return cluster->run(cases); },
             [&](int /*count*/) { return cluster->had_free_cpus(); }};
  }
  if (const auto failed =
          judge_on_the_wall_clock(part_.budgets, spec_, std::move(modelled), cores, time_)) {
    add_all(time_, *failed);
  }
}

GpuTrial Timing::run_on_gpu(int runs) {
  const Build built = stages_.build(model_.gpu->recipe);
  if (!built.program) throw Fault("the file does not build for it: " + built.findings[0].message);
  const auto launch = [&](const std::vector<Case>& cases) {
    return stages_.run(cases, *model_.gpu, built);
  };
  return try_on_gpu(spec_, launch, runs);
}

void Timing::check_on_gpu(Item& output) {
  const auto budget = std::ranges::find(part_.budgets, gpu_budget, &Budget::name);
  const bool graded =
      job_.clock == Clock::wall && budget != part_.budgets.end() && time_.status == Status::passed;
  try {
    const GpuTrial trial = run_on_gpu(graded ? graded_gpu_runs : 1);
    if (!graded || !trial.failure) remark_on(trial, output);
    if (graded) judge_gpu_time(trial, *budget, time_);
    settle(time_);
  } catch (const std::exception& fault) {
    const std::string why = std::string("this machine's GPU gave no result: ") + fault.what();
    if (graded) {
      time_.status = Status::error;
      time_.note = "not graded: " + why +
                   "\nGrade again once it is free and works, or with --clock virtual.";
    } else {
      output.note = why;
    }
  }
}

}  // namespace parlabs
