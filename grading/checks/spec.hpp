// What a lab's grader.cpp is written in: cases, what each must return, and the costs to budget.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "checks/distribute.hpp"
#include "checks/expect.hpp"
#include "checks/random.hpp"
#include "driver/network.hpp"
#include "driver/value.hpp"
#include "picture/picture.hpp"

namespace parlabs {

// What one call of the student's function left behind.
struct Outcome {
  struct Measure {
    std::string name;
    double value;
    std::string scope;
    int rank;
  };

  std::vector<std::vector<Value>> results;  // by rank: the return value, then the outputs
  std::string printed;                      // on standard output
  std::vector<Measure> measures;

  template <class T>
  T result(int index = 0, int rank = 0) const {
    return results.at(rank).at(index).as<T>();
  }

  // Over all ranks and scopes. A name that the run did not record is a fault of the grader.
  double total(const std::string& name) const;
  double largest(const std::string& name) const;
};

using Values = std::vector<Value>;

struct Case {
  std::string label;     // the input, as feedback names it: "n = 5, 3 threads"
  std::string function;  // as driver.cpp exposes it
  int workers = 1;       // threads or ranks
  Values arguments{};
  std::vector<Values> arguments_by_rank{};       // instead, where the ranks' arguments differ
  std::function<void(const Outcome&)> expect{};  // calls wrong(), or the helpers of expect.hpp
  std::string build{};                           // one of the part's extra builds
  Network network{};                             // of MPI's virtual clock
};

// A figure that is known once the timed cases have run.
class Cost {
 public:
  Cost(double constant) : value_([constant] { return constant; }) {}
  explicit Cost(std::function<double()> value) : value_(std::move(value)) {}
  double operator()() const { return value_(); }

 private:
  std::function<double()> value_;
};

Cost operator+(const Cost& left, const Cost& right);
Cost operator/(const Cost& left, const Cost& right);

// A case that has been added. Its outcome is there only inside a Cost or a drawing.
class Added {
 public:
  explicit Added(std::shared_ptr<const Outcome> outcome) : outcome_(std::move(outcome)) {}
  const Outcome* operator->() const;  // throws Fault if the case has not returned

 private:
  std::shared_ptr<const Outcome> outcome_;
};

// A case on the model's clock.
class Timed : public Added {
 public:
  using Added::Added;
  Cost total(const std::string& name) const;
  Cost largest(const std::string& name) const;
};

inline constexpr const char* speedup_budget = "speedup";
// Judged only on a real GPU, under the wall clock. The judge measures it on Spec::time_on_gpu.
inline constexpr const char* gpu_budget = "gpu_time";

// The problem of a speedup, by the measure of a plain loop. No padding changes these figures.
struct Workload {
  double plain_steps;
  // The bytes that any answer must read. Give it where a right answer's workers each read their
  // own share of them and little else: a speedup then counts only as far as that reading is shared.
  double input_bytes = 0;
  // Work past this many plain loops earns no speedup.
  double credited_loops = 1e9;
};

// The specification of one part.
class Spec {
 public:
  explicit Spec(std::uint64_t seed) : random(seed) {}

  // A case for `output` and `safety`. Add the smallest first: feedback shows the first failure.
  Added check(Case added);
  // A case for `time`. Its result is checked too.
  Timed time(Case added);
  // A large case that only a real GPU runs. It is made only there, afresh for each timed run.
  void time_on_gpu(std::function<Case(Random&)> make) { gpu_case = std::move(make); }
  // The figure for the budget that has this name in lab.toml.
  void measure(const std::string& budget, Cost cost);

  // Measures "speedup", from one problem on one worker and on many, and its guard, "work": the
  // first case's basic blocks for each of the steps that a plain loop would take.
  // Returns the second case, for further costs.
  Timed speedup(Case on_one, Case on_many, Workload workload);
  Timed speedup(Case on_one, Case on_many, double plain_steps, double credited_loops = 1e9);

  // For a serial part: how many times as fast as `baseline` the function of `make`'s cases is, in
  // CPU time. The driver exposes both, with the same parameters. See docs/cpu-time.md.
  Cost against_baseline(const std::string& baseline, const std::function<Case(Random&)>& make);

  // A picture of the student's results, right or wrong, as pictures/NAME.svg. It is left out if
  // `make` throws, as it does on a case that has not returned, and it never changes a verdict.
  void draw(const std::string& name, std::function<Picture()> make);

  Random random;
  // The workers of a speedup, for a case that passes their number as an argument: the benchmark
  // sets this to the machine's cores.
  int team = 8;
  // For an OpenMP or a serial part: its timed cases count cache lines. See docs/cache-lines.md.
  bool counts_cache_lines = false;
  // For a serial part: its budgets are counted from what the timed cases return, and not timed.
  bool counts_results = false;

  // For the judge.
  std::vector<Case> cases_of(const std::string& build) const;  // "" is the plain build
  std::vector<Case> checked_cases;
  std::vector<Case> timed_cases;
  std::vector<std::shared_ptr<Outcome>> checked_outcomes;
  std::vector<std::shared_ptr<Outcome>> timed_outcomes;
  std::vector<std::pair<std::string, std::function<Picture()>>> drawings;
  std::map<std::string, Cost> costs;
  std::function<Case(Random&)> gpu_case;
  struct Pair {
    std::size_t one;  // in timed_cases
    std::size_t many;
    Cost shared_work;  // the share of the ratio of their times that padding cannot explain
  };
  std::optional<Pair> speedup_pair;
};

// The function that specifies each part, by the part's name.
using Parts = std::map<std::string, void (*)(Spec&)>;

}  // namespace parlabs

// Defined by each lab's grader.cpp.
extern "C" void parlabs_specify(parlabs::Parts& parts);
