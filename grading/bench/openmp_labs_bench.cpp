#include <fmt/core.h>

#include <algorithm>
#include <cstdio>

#include "bench/both_clocks.hpp"
#include "bench/openmp_bench.hpp"
#include "checks/grader_module.hpp"
#include "course/variants.hpp"
#include "process/fault.hpp"
#include "process/strings.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

// Two speedups that are nearer than the clock's own error have no order.
constexpr double least_gap = 1.15;

struct Speedups {
  double modelled;
  double real;
  double clock_cost;  // in native runs on one thread
};

struct Tally {
  int same = 0;
  int reversed = 0;
  int tied = 0;
  int unrun = 0;
  int costly = 0;  // solutions
};

class PartContest {
 public:
  PartContest(const Lab& lab, const Part& part) : lab_(lab), part_(part) {}

  void run(const std::vector<Variant>& variants, Tally& tally) const {
    const Speedups best = speedups_of(read_source(lab_.folder / "solution", part_.source));
    print_row(text(lab_.id, " ", part_.name, ", on ", threads_, " threads"), best,
              text("the clock costs ", rounded(best.clock_cost)));
    tally.costly += best.clock_cost > most_clock_cost ? 1 : 0;
    for (const Variant& variant : variants) {
      if (variant.part != &part_ || variant.finding != "too-slow") continue;
      const std::string label = "  " + variant.name;
      try {
        const Speedups slow = speedups_of(variant.source);
        const bool is_tied = best.modelled < least_gap * slow.modelled;
        const bool is_same = best.real > slow.real;
        ++(is_tied ? tally.tied : is_same ? tally.same : tally.reversed);
        print_row(label, slow, is_tied ? "no gap on the clock" : is_same ? "same" : "REVERSED");
      } catch (const Fault& fault) {
        ++tally.unrun;
        fmt::print("{:<58}  not run: {}\n", shortened(label, 55), first_line(fault.what()));
      }
    }
  }

 private:
  Speedups speedups_of(const Source& source) const {
    const Submission submission{lab_.folder, part_, source};
    const BothClocks clocks(submission, spec_.counts_cache_lines);
    return {clocks.virtual_speedup(calls_, threads_),
            clocks.real_speedup(calls_, warm_up_, threads_),
            clocks.clock_seconds(graded_, graded_.workers) / clocks.native_seconds(calls_.alone)};
  }

  static void print_row(const std::string& label, Speedups speedups, const std::string& remark) {
    fmt::print("{:<58}{:>6.2f} /{:>5.2f}  {}\n", shortened(label, 55), speedups.modelled,
               speedups.real, remark);
    std::fflush(stdout);
  }

  const Lab& lab_;
  const Part& part_;
  const Spec spec_ = specify_part(lab_, part_, 1);
  const Case graded_ = calls_of(spec_).together;
  const int threads_ = std::min(graded_.workers, real_thread_counts().back());
  const Calls calls_ = calls_of(specify_part(lab_, part_, 1, threads_));
  const Calls warm_up_ = calls_of(specify_part(lab_, part_, 2, threads_));
};

}  // namespace

bool bench_openmp_labs(const std::vector<fs::path>& folders) {
  fmt::print(
      "\nSpeedup, virtual / real, of each solution and its slow variants. Goals: one that the "
      "clock puts\n{:.0f}% behind the solution is behind it on real cores too, and the clock costs "
      "{} native runs at most.\n\n",
      100 * (least_gap - 1), most_clock_cost);
  Tally tally;
  for (const fs::path& folder : folders) {
    const Lab lab = load_lab(folder);
    for (const Part& part : lab.parts) {
      if (part.model != "openmp" || !specify_part(lab, part, 1).speedup_pair) continue;
      PartContest(lab, part).run(load_variants(lab), tally);
    }
  }
  const bool met = tally.reversed == 0 && tally.same > 0 && tally.costly == 0;
  fmt::print("\n{} in the same order, {} reversed, {} with no gap, {} not run; {} too costly: {}\n",
             tally.same, tally.reversed, tally.tied, tally.unrun, tally.costly,
             met ? "met" : "MISSED");
  return met;
}

}  // namespace parlabs
