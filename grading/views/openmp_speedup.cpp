#include "views/openmp_speedup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "checks/lost_time.hpp"
#include "process/strings.hpp"
#include "report/cost_tables.hpp"
#include "report/text.hpp"

namespace parlabs {
namespace {

constexpr int most_threads_on_linear_axes = 16;

double amdahl(double serial_share, double threads) {
  return 1 / (serial_share + (1 - serial_share) / threads);
}

class Curve {
 public:
  explicit Curve(const Scaling& scaling) : scaling_(scaling) {}

  Plot plot() const {
    Plot::Series ideal{"ideal", {}, Plot::Style::dashes};
    Plot::Series law{"Amdahl's law, " + serial_percent() + " serial", {}};
    const int steps = std::max(4, 32 / team_);  // for each thread
    for (int step = steps; step <= steps * team_; ++step) {
      const double threads = 1.0 * step / steps;
      ideal.points.push_back({threads, threads});
      law.points.push_back({threads, amdahl(serial_share_, threads)});
    }
    Plot::Series own{"your code", {}, Plot::Style::dots};
    for (const auto& [threads, seconds] : scaling_.seconds) {
      own.points.push_back({1.0 * threads, lone_seconds_ / seconds});
    }
    const bool logarithmic = team_ > most_threads_on_linear_axes;
    Plot plot{{"threads", logarithmic}, {"virtual speedup", logarithmic}, {ideal, law, own}};
    if (is_cut()) {
      plot.series.push_back(
          {"credited", {{1.0 * team_, speedup_ * scaling_.credited}}, Plot::Style::dots});
    }
    return plot;
  }

  std::string caption() const {
    std::vector<std::string> points;
    for (const auto& [threads, seconds] : scaling_.seconds) {
      if (threads > 1) points.push_back(text(rounded(lone_seconds_ / seconds), " on ", threads));
    }
    std::string caption = "On the virtual clock, which is a model, the speedup is " +
                          joined(points, ", ") + " threads. " + serial_sentence() + gap_sentence();
    if (!is_cut()) return caption;
    return text(caption, " Only ", rounded(speedup_ * scaling_.credited), " of the ",
                rounded(speedup_),
                " is credited: work beyond what the problem needs earns no speedup, nor does work "
                "on data that the threads read one after another.");
  }

 private:
  bool is_cut() const { return rounded(speedup_ * scaling_.credited) != rounded(speedup_); }

  std::string serial_percent() const { return fmt::format("{:.1f}%", 100 * serial_share_); }

  // " (above all at sum.cpp:12)", or nothing.
  std::string worst_line(const char* name) const {
    const auto lost = [name](const Execution::Line& line) { return cost(line.costs, name); };
    const auto worst = std::ranges::max_element(scaling_.lines, {}, lost);
    if (worst == scaling_.lines.end() || lost(*worst) == 0) return "";
    return text(" (above all at ", worst->location.file, ":", worst->location.line, ")");
  }

  std::string serial_sentence() const {
    const char* name = time_losses.front().cost;
    const bool matters = cost(scaling_.costs, name) >= least_share_to_name * seconds_;
    return text(serial_percent(), " of the work runs on one thread",
                matters ? worst_line(name) : "", ", so Amdahl's law allows ",
                rounded(amdahl(serial_share_, team_)), " on ", team_,
                matters ? ", and " + rounded(1 / serial_share_) + " on any number. " : ". ");
  }

  // The time on the team is Amdahl's, the other losses, and the work that one thread does not do.
  std::string gap_sentence() const {
    std::vector<std::pair<double, std::string>> causes;
    double working = seconds_;
    for (const TimeLoss& loss : time_losses) {
      const double lost = cost(scaling_.costs, loss.cost);
      working -= lost;
      if (&loss != &time_losses.front())
        causes.emplace_back(lost, loss.name + worst_line(loss.cost));
    }
    causes.emplace_back(working - lone_seconds_ / team_, "work that a lone thread does not do");
    std::ranges::sort(causes, std::greater());
    std::vector<std::string> pieces;
    for (const auto& [lost, name] : causes) {
      if (lost < least_share_to_name * seconds_) break;
      pieces.push_back(fmt::format("{:.0f}% to {}", 100 * lost / seconds_, name));
    }
    if (!pieces.empty()) {
      return text("The law leaves out what else the time on ", team_,
                  " threads goes to: ", joined(pieces, ", "), ".");
    }
    if (speedup_ > 1.05 * amdahl(serial_share_, team_)) {
      return "The code does better, since a lone thread spends time on something that the team "
             "does not.";
    }
    return "Nothing else costs much.";
  }

  const Scaling& scaling_;
  const int team_ = scaling_.seconds.rbegin()->first;
  const double seconds_ = scaling_.seconds.at(team_);
  const double lone_seconds_ = scaling_.seconds.at(1);
  const double speedup_ = lone_seconds_ / seconds_;
  // The clock gives the time that all cores but one lose to it, divided by the cores.
  const double serial_share_ = std::min(
      1.0, cost(scaling_.costs, time_losses.front().cost) * team_ / (team_ - 1) / lone_seconds_);
};

}  // namespace

std::vector<View> openmp_speedup(const Scaling& scaling) {
  const auto took_time = [](const auto& timing) { return timing.second > 0; };
  if (scaling.seconds.size() < 2 || !std::ranges::all_of(scaling.seconds, took_time)) return {};
  const Curve curve(scaling);
  return {{"Speedup beside Amdahl's law", curve.caption(), curve.plot()}};
}

}  // namespace parlabs
