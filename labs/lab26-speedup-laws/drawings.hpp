// For grader.cpp: lab 26's pictures, of what the student's functions returned.
#pragma once

#include <cmath>
#include <map>

#include "checks/spec.hpp"
#include "schedule.hpp"

namespace parlabs {

struct LawSample {
  int processors;
  double simulated;
  Added yours;
};

inline Plot law_curves(const std::map<std::string, std::vector<LawSample>>& laws) {
  Plot plot{{"processors"}, {"speedup"}};
  Plot::Series dots{"simulated", {}, Plot::Style::dots};
  for (const auto& [law, samples] : laws) {
    Plot::Series curve{"your " + law, {}};
    for (const auto& [p, simulated, yours] : samples) {
      curve.points.push_back({1.0 * p, yours->result<double>()});
      dots.points.push_back({1.0 * p, simulated});
    }
    plot.series.push_back(curve);
  }
  plot.series.push_back(dots);
  return plot;
}

inline Plot::Series amdahl_curve(const std::string& name, double serial) {
  Plot::Series curve{text(name, "f = ", std::round(serial * 1000) / 1000), {}, Plot::Style::dashes};
  for (int p = 1; p <= 16; ++p) curve.points.push_back({1.0 * p, job_for(p, serial).speedup_on(p)});
  return curve;
}

inline Plot fitted_curves(const std::vector<Timed>& jobs) {
  Plot plot{{"threads"}, {"virtual speedup"}};
  for (int number = 0; const Timed& job : jobs) {
    const auto seconds = job->result<std::vector<double>>();
    Plot::Series dots{text("job ", ++number, ", as you timed it"), {}, Plot::Style::dots};
    for (double p = 0; const double time : seconds) dots.points.push_back({++p, seconds[0] / time});
    plot.series.push_back(dots);
    plot.series.push_back(amdahl_curve("your fit: ", job->result<double>(1)));
  }
  return plot;
}

inline Plot film_curves(const std::map<int, Timed>& runs) {
  Plot plot{{"threads"}, {"virtual speedup"}, {{"your make_film", {}, Plot::Style::dots}}};
  for (const auto& [threads, run] : runs) {
    const Cost speedup = runs.at(1).largest("virtual_seconds") / run.largest("virtual_seconds");
    plot.series[0].points.push_back({1.0 * threads, speedup()});
  }
  for (const double serial : {0.0, 0.05, 0.2, 0.4}) plot.series.push_back(amdahl_curve("", serial));
  return plot;
}

}  // namespace parlabs
