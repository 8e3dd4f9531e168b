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

Cost Timed::total(const std::string& name) const {
  return Cost([outcome = outcome_, name] { return outcome->total(name); });
}

Cost Timed::largest(const std::string& name) const {
  return Cost([outcome = outcome_, name] { return outcome->largest(name); });
}

void Spec::check(Case added) {
  checked_cases.push_back(std::move(added));
}

Timed Spec::time(Case added) {
  timed_cases.push_back(std::move(added));
  return Timed(timed_outcomes.emplace_back(std::make_shared<Outcome>()));
}

void Spec::speedup(Case on_one, Case on_many, double plain_steps, double credited_loops) {
  const Timed one = time(std::move(on_one));
  const Timed many = time(std::move(on_many));
  // Work that only the lone worker does is padding, and earns no speedup.
  const Cost shared_work([=] {
    const double credited = std::min(many->total("blocks"), credited_loops * plain_steps);
    return std::min(1.0, credited / std::max(one->total("blocks"), 1.0));
  });
  speedup_pair = {timed_cases.size() - 2, timed_cases.size() - 1, shared_work};
  const Cost ratio = one.largest("virtual_seconds") / many.largest("virtual_seconds");
  measure(speedup_budget, Cost([=] { return ratio() * shared_work(); }));
  measure("work", one.total("blocks") / plain_steps);
}

void Spec::measure(const std::string& budget, Cost cost) {
  costs.insert_or_assign(budget, std::move(cost));
}

}  // namespace parlabs
