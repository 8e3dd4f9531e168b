#include "checks/spec.hpp"

#include <algorithm>
#include <numeric>

#include "process/fault.hpp"

namespace parlabs {
namespace {

std::vector<double> values_named(const Outcome& outcome, const std::string& name) {
  std::vector<double> values;
  for (const Outcome::Measure& measure : outcome.measures) {
    if (measure.name == name) values.push_back(measure.value);
  }
  if (values.empty()) throw Fault("grader.cpp asks for \"" + name + "\", which no run recorded");
  return values;
}

// What a plain loop could gain if it read and sent its data as this run did. Blocks cannot tell
// real work from busywork, but only real work needs the data, so busywork never raises this.
double highest_speedup(const Workload& workload, const Timed& many) {
  constexpr double allowance = 1.25;  // for data that one worker prepares and another reads
  double serial_share = many->largest("serial_read_bytes") / workload.input_bytes;
  for (const Outcome::Measure& measure : many->measures) {
    if (measure.name != "sending_blocks") continue;
    serial_share = std::max(serial_share, measure.value / workload.plain_steps);
  }
  return allowance / serial_share;
}

}  // namespace

double Outcome::total(const std::string& name) const {
  std::vector<double> values = values_named(*this, name);
  std::ranges::sort(values);  // ranks report in any order, and the sum must repeat exactly
  return std::accumulate(values.begin(), values.end(), 0.0);
}

double Outcome::largest(const std::string& name) const {
  return std::ranges::max(values_named(*this, name));
}

Cost operator+(const Cost& left, const Cost& right) {
  return Cost([=] { return left() + right(); });
}

Cost operator/(const Cost& left, const Cost& right) {
  return Cost([=] { return left() == 0 ? 0 : left() / right(); });
}

const Outcome* Added::operator->() const {
  if (outcome_->measures.empty()) throw Fault("grader.cpp uses a case that has not returned");
  return outcome_.get();
}

Cost Timed::total(const std::string& name) const {
  return Cost([outcome = *this, name] { return outcome->total(name); });
}

Cost Timed::largest(const std::string& name) const {
  return Cost([outcome = *this, name] { return outcome->largest(name); });
}

Added Spec::check(Case added) {
  checked_cases.push_back(std::move(added));
  return Added(checked_outcomes.emplace_back(std::make_shared<Outcome>()));
}

std::vector<Case> Spec::cases_of(const std::string& build) const {
  std::vector<Case> cases;
  for (const Case& one : checked_cases) {
    if (one.build == build) cases.push_back(one);
  }
  return cases;
}

Timed Spec::time(Case added) {
  timed_cases.push_back(std::move(added));
  return Timed(timed_outcomes.emplace_back(std::make_shared<Outcome>()));
}

Timed Spec::speedup(Case on_one, Case on_many, double plain_steps, double credited_loops) {
  return speedup(std::move(on_one), std::move(on_many),
                 {.plain_steps = plain_steps, .credited_loops = credited_loops});
}

Timed Spec::speedup(Case on_one, Case on_many, Workload workload) {
  const Timed one = time(std::move(on_one));
  Timed many = time(std::move(on_many));
  const Cost ratio = one.largest("virtual_seconds") / many.largest("virtual_seconds");
  const Cost shared_work([=] {
    // Work that only the lone worker does is padding, and earns no speedup.
    const double credited =
        std::min(many->total("blocks"), workload.credited_loops * workload.plain_steps);
    const double share = std::min(1.0, credited / std::max(one->total("blocks"), 1.0));
    if (workload.input_bytes == 0) return share;
    return std::min(share, highest_speedup(workload, many) / ratio());
  });
  speedup_pair = {timed_cases.size() - 2, timed_cases.size() - 1, shared_work};
  measure(speedup_budget, Cost([=] { return ratio() * shared_work(); }));
  measure("work", one.total("blocks") / workload.plain_steps);
  return many;
}

Cost Spec::against_baseline(const std::string& baseline, const std::function<Case(Random&)>& make) {
  constexpr int pairs = 11;
  std::vector<std::pair<Cost, Cost>> seconds;
  while (seconds.size() < pairs) {
    // Each pair has an input of its own, and the student's function is the first to see it.
    Case test = make(random);
    const Cost tuned = time(test).total("cpu_seconds");
    test.function = baseline;
    test.label = "the lab's baseline, after " + test.label;
    seconds.emplace_back(tuned, time(std::move(test)).total("cpu_seconds"));
  }
  return Cost([seconds] {
    std::vector<double> ratios;
    ratios.reserve(pairs);
    for (const auto& [tuned, plain] : seconds)
      ratios.push_back(tuned() > 0 ? plain() / tuned() : 0);
    std::ranges::sort(ratios);
    if (ratios[pairs / 2] == 0)
      throw Fault("this machine's CPU clock is too coarse to time a call");
    return ratios[pairs / 2];
  });
}

void Spec::draw(const std::string& name, std::function<Picture()> make) {
  if (name.empty() ||
      name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
    throw Fault("the picture's name \"" + name + "\" may hold only a to z, digits, _ and -");
  }
  drawings.emplace_back(name, std::move(make));
}

void Spec::measure(const std::string& budget, Cost cost) {
  costs.insert_or_assign(budget, std::move(cost));
}

}  // namespace parlabs
