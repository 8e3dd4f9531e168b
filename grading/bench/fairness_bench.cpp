#include "bench/fairness_bench.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <set>

#include "bench/looping.hpp"
#include "bench/measure.hpp"
#include "bench/plain_threshold.hpp"
#include "bench/surroundings.hpp"
#include "checks/second_tries.hpp"
#include "course/course.hpp"
#include "process/fault.hpp"
#include "process/parallel.hpp"
#include "toolchain/cache.hpp"

namespace parlabs {
namespace {

constexpr double quarter = 0.25;

struct Tally {
  std::string surroundings;
  int gradings = 0;
  int changed = 0;
  int second_tries = 0;
  ThresholdErrors threshold{};
};

struct Answer {
  Variant variant;
  std::optional<std::vector<Status>> first_verdict{};
  double run_seconds = 0;  // of the cases of `output`, the first time
};

struct Grading {
  Answer* answer;
  std::uint64_t seed = random_seed().value;
  PartReport report{};
};

std::vector<Status> verdict_of(const PartReport& report) {
  std::vector<Status> statuses;
  for (const auto& [check, item] : report.items) statuses.push_back(item.status);
  return statuses;
}

// One lab's solution and variants, and what came of them at first.
class Trial {
 public:
  explicit Trial(const Lab& lab) : lab_(lab) {
    for (const Part& part : lab.parts) {
      answers_.push_back({{"the solution", &part, solution_.at(part.source)}});
    }
    for (Variant& variant : load_variants(lab)) answers_.push_back({std::move(variant)});
  }

  void grade_all(Tally& tally) {
    std::vector<Grading> gradings;
    for (Answer& answer : answers_) gradings.push_back({&answer});
    grade(gradings, tally);
  }

  // The solution and the right answer that runs longest must end in time, and a loop must not.
  void test_limits(std::set<std::string>& models_with_a_loop, Tally& tally) {
    std::vector<Grading> gradings;
    std::list<Answer> loops;
    for (std::size_t index = 0; index < lab_.parts.size(); ++index) {
      gradings.push_back({&answers_[index]});
      Variant loop = answers_[index].variant;
      if (!models_with_a_loop.insert(loop.part->model).second) continue;
      loop.source.text = looping(loop.source.text);
      loops.push_back({{"a loop", loop.part, loop.source, Check::output, "timeout"}});
      gradings.push_back({&loops.back()});
    }
    const auto variants = answers_.begin() + std::ssize(lab_.parts);
    const auto longest = std::ranges::max_element(
        variants, answers_.end(), {},
        [](const Answer& one) { return one.variant.check ? 0 : one.run_seconds; });
    if (longest != answers_.end()) gradings.push_back({&*longest});
    grade(gradings, tally);
  }

 private:
  void grade(std::vector<Grading>& gradings, Tally& tally) {
    const int tries_before = second_tries_that_passed;
    Tasks tasks;
    for (Grading& grading : gradings) {
      tasks.emplace_back([&] {
        grading.report = grade_variant(lab_, solution_, grading.answer->variant, grading.seed);
      });
    }
    run_together(tasks);
    tally.second_tries += second_tries_that_passed - tries_before;
    for (const Grading& grading : gradings) compare(grading, tally);
    // One at a time, so that the stopwatch suffers only from the surroundings.
    for (const Grading& grading : gradings) try_threshold(grading, tally);
  }

  void compare(const Grading& grading, Tally& tally) {
    Answer& answer = *grading.answer;
    const std::vector<Status> verdict = verdict_of(grading.report);
    if (!answer.first_verdict) {
      answer.first_verdict = verdict;
      answer.run_seconds = grading.report.items.at(Check::output).wall_seconds.value_or(0);
    }
    ++tally.gradings;
    if (verdict == answer.first_verdict && is_as_declared(answer.variant, grading.report)) return;
    ++tally.changed;
    Words first;
    for (const Status status : *answer.first_verdict) first.emplace_back(name_of(status));
    fmt::print("CHANGED {} {}, {}; at first {}; {}, {}", lab_.id, answer.variant.part->name,
               answer.variant.name, joined(first, " "), tally.surroundings,
               evidence_of(grading.report, grading.seed));
  }

  // A part's first time is that of its solution on the idle machine.
  void try_threshold(const Grading& grading, Tally& tally) {
    const Variant& variant = grading.answer->variant;
    const auto seconds = stopwatch_seconds(lab_, solution_, variant, grading.report, grading.seed);
    if (!seconds) return;
    const auto [reference, is_first] = reference_seconds_.try_emplace(variant.part, *seconds);
    if (!is_first) tally.threshold.add(!variant.check, *seconds / reference->second);
  }

  const Lab& lab_;
  const Snapshot solution_ = take_snapshot(lab_, lab_.folder / "solution", Links::followed);
  std::vector<Answer> answers_;  // the solution's parts first
  std::map<const Part*, double> reference_seconds_;
};

std::string why_no_quota() {
  try {
    const CpuQuota quota(quarter);
    return "";
  } catch (const Fault& fault) {
    return fault.what();
  }
}

using Tallies = std::array<Tally, 4>;

void print_totals(const Tallies& tallies) {
  fmt::print("\n{:<17} {:>8} {:>8} {:>23}\n", "", "gradings", "changed", "passed on a second try");
  for (const Tally& tally : tallies) {
    fmt::print("{:<17} {:>8} {:>8} {:>23}\n", tally.surroundings, tally.gradings, tally.changed,
               tally.second_tries);
  }
  fmt::print(
      "\nA threshold on the wall clock: right answers failed + slow answers passed\n{:<17} {:>10}",
      "", "answers");
  for (const double multiple : ThresholdErrors::multiples) fmt::print(" {:>8}x", multiple);
  for (const Tally& tally : tallies) {
    const ThresholdErrors& errors = tally.threshold;
    fmt::print("\n{:<17} {:>10}", tally.surroundings, text(errors.right, " + ", errors.slow));
    for (std::size_t index = 0; index < ThresholdErrors::multiples.size(); ++index) {
      fmt::print(" {:>9}", text(errors.right_failed[index], " + ", errors.slow_passed[index]));
    }
  }
  fmt::print("\n");
}

}  // namespace

bool bench_fairness(const std::vector<fs::path>& lab_folders) {
  const std::string no_quota = why_no_quota();
  Tallies tallies = {{{"idle"}, {"one CPU"}, {"four busy loops"}, {"a quarter CPU"}}};
  std::set<std::string> models_with_a_loop;
  fmt::print("Every grading has a seed of its own.\n\n{:<6}", "lab");
  for (const Tally& tally : tallies) fmt::print(" {:>18}", tally.surroundings + ", s");
  fmt::print("\n");
  for (const fs::path& folder : lab_folders) {
    const Lab lab = load_lab(folder);
    Trial trial(lab);
    const std::array seconds = {seconds_for([&] { trial.grade_all(tallies[0]); }), seconds_for([&] {
                                  const FewCpus one(1);
                                  trial.grade_all(tallies[1]);
                                }),
                                seconds_for([&] {
                                  const BusyLoops loops(4);
                                  trial.grade_all(tallies[2]);
                                }),
                                seconds_for([&] {
                                  if (!no_quota.empty()) return;
                                  const CpuQuota quota(quarter);
                                  trial.test_limits(models_with_a_loop, tallies[3]);
                                })};
    fmt::print("{:<6}", lab.id);
    for (const double each : seconds) fmt::print(" {:>18.1f}", each);
    fmt::print("\n");
    std::fflush(stdout);
    prune_cache();
  }
  print_totals(tallies);
  if (!no_quota.empty()) fmt::print("\nMISSED: nothing ran on a quarter of a CPU: {}\n", no_quota);
  return no_quota.empty() && std::ranges::all_of(tallies, [](const Tally& tally) {
           return tally.changed + tally.second_tries == 0;
         });
}

}  // namespace parlabs
