#include "checks/lost_time.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>

namespace parlabs {
namespace {

constexpr std::size_t most_lines = 3;

double share_of(double seconds, const Outcome& outcome) {
  return seconds == 0 ? 0 : seconds / outcome.total("virtual_seconds");
}

double share_of(const TimeLoss& cause, const Outcome& outcome) {
  const auto measure = std::ranges::find(outcome.measures, cause.cost, &Outcome::Measure::name);
  return measure == outcome.measures.end() ? 0 : share_of(measure->value, outcome);
}

}  // namespace

double lost_share(const Outcome& outcome) {
  double share = 0;
  for (const TimeLoss& cause : time_losses) share += share_of(cause, outcome);
  return share;
}

std::string time_split(const Outcome& outcome) {
  std::string split = fmt::format("Where the virtual cores' time went: {:.0f}% work",
                                  100 * std::max(0.0, 1 - lost_share(outcome)));
  for (const TimeLoss& cause : time_losses) {
    const double share = share_of(cause, outcome);
    if (share >= least_share_to_name) split += fmt::format(", {:.0f}% {}", 100 * share, cause.name);
  }
  return split + '.';
}

std::vector<Location> losing_lines(const Outcome& outcome,
                                   const std::vector<Record::LineCost>& costs) {
  struct Loss {
    const TimeLoss* cause;
    Location place;
    double share;
  };
  std::vector<Loss> losses;
  for (const Record::LineCost& cost : costs) {
    const TimeLoss* cause = std::ranges::find(time_losses, cost.name, &TimeLoss::cost);
    if (cause == time_losses.end()) continue;
    auto loss = std::ranges::find_if(losses, [&](const Loss& known) {
      return known.cause == cause && known.place == cost.location;
    });
    if (loss == losses.end()) loss = losses.insert(loss, {cause, cost.location, 0});
    loss->share += share_of(cost.value, outcome);
  }
  std::ranges::stable_sort(losses, std::greater(), &Loss::share);

  std::vector<Location> lines;
  for (auto& [cause, place, share] : losses) {
    if (lines.size() == most_lines || share < least_share_to_name) break;
    // The clock names some kinds of overhead itself.
    const std::string what = place.note.empty() ? cause->note : place.note + " takes";
    place.note = fmt::format("{} {:.0f}% of the time", what, 100 * share);
    lines.push_back(place);
  }
  return lines;
}

}  // namespace parlabs
