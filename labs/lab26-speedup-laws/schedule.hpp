// For grader.cpp: schedules that know no law. They deal out pieces of work, and read the clock.
#pragma once

#include <algorithm>
#include <vector>

#include "checks/expect.hpp"
#include "laws.hpp"

namespace parlabs {

class Schedule {
 public:
  explicit Schedule(int processors) : free_at_(processors) {}

  // Starts when all are free, and nothing else starts before it ends.
  void run_alone(double time) { free_at_.assign(free_at_.size(), end() + time); }

  // The processors take such pieces in turn. Returns when this one ends.
  double deal(double time) { return free_at_[dealt_++ % free_at_.size()] += time; }

  double end() const { return *std::max_element(free_at_.begin(), free_at_.end()); }

 private:
  std::vector<double> free_at_;
  std::size_t dealt_ = 0;
};

// A job with its parallel part in pieces, and how long it takes.
struct Work {
  double serial;
  double parallel;
  int pieces;

  double time_on(int processors, double overhead = 0) const {
    Schedule schedule(processors);
    schedule.run_alone(serial);
    for (int piece = 0; piece < pieces; ++piece) schedule.deal(parallel / pieces);
    schedule.run_alone(overhead);
    return schedule.end();
  }

  double speedup_on(int processors, double overhead = 0) const {
    return time_on(1) / time_on(processors, overhead);
  }
};

// A job that takes the time 1, cut so that these processors finish together.
inline Work job_for(int processors, double serial) {
  return {serial, 1 - serial, processors};
}

// Takes on more pieces for as long as they end by the time 1. `serial` is in whole thousandths.
inline Work all_in_time(int processors, double serial) {
  constexpr double piece = 0.001;
  Work work{serial, 0, 0};
  Schedule schedule(processors);
  schedule.run_alone(serial);
  for (; schedule.deal(piece) < 1 + piece / 2; ++work.pieces) work.parallel += piece;
  return work;
}

// A program's schedules on machines of every size, against which to hold the choice of one.
class Machines {
 public:
  explicit Machines(const Program& program) {
    double overhead = 0;
    for (int p = 1; p <= largest_machine; ++p, overhead += program.overhead_each) {
      speedups_.push_back(job_for(p, program.serial).speedup_on(p, overhead));
    }
  }

  double efficiency(int p) const { return speedups_.at(p - 1) / p; }

  void expect_most(int p, double least) const {
    const std::string said = objection_to("most_processors", p);
    if (efficiency(p) * slack < least) wrong(text(said, "the efficiency there is ", efficiency(p)));
    if (p == largest_machine || efficiency(p + 1) < least * slack) return;
    wrong(text(said, p + 1, " processors still have an efficiency of ", efficiency(p + 1)));
  }

  void expect_best(int p, const Prices& prices) const {
    const std::string said = objection_to("best_buy", p);
    const auto paid = [&](int n) { return (prices.base + prices.each * n) / speedups_[n - 1]; };
    for (int other = 1; other <= largest_machine; ++other) {
      if (paid(other) * slack >= paid(p)) continue;
      wrong(text(said, "that machine costs ", paid(p), " for each unit of speedup, and one with ",
                 count_of(other, "processor"), " costs only ", paid(other)));
    }
  }

 private:
  static constexpr double slack = 1 + 1e-6;  // for rounding, where two machines are as good

  static std::string objection_to(const std::string& function, int p) {
    std::string said = text(function, " is ", p, ", but ");
    if (p < 1 || p > largest_machine) wrong(said + "no machine has that many processors");
    return said;
  }

  std::vector<double> speedups_;
};

}  // namespace parlabs
