#include "picture/shares.hpp"

#include <algorithm>
#include <numeric>

#include "picture/scale.hpp"

namespace parlabs {

bool shows(const Timeline::Span& span) {
  return Scale::shows(span.start, false) && Scale::shows(span.end, false) &&
         span.end > span.start && span.share > 0 && span.share <= 1;
}

bool is_summary(const Timeline& timeline) {
  return std::ranges::any_of(timeline.lanes, [](const Timeline::Lane& lane) {
    return std::ranges::any_of(lane.spans, [](const auto& span) { return span.share < 1; });
  });
}

bool is_drawn_in_brief(const Timeline& timeline) {
  constexpr std::size_t most_lanes = 64;
  constexpr std::size_t most_spans = 2500;
  std::size_t spans = 0;
  for (const Timeline::Lane& lane : timeline.lanes) spans += lane.spans.size();
  return timeline.lanes.size() > most_lanes || spans > most_spans || is_summary(timeline);
}

bool is_drawn_in_full(const Timeline& timeline) {
  constexpr std::size_t most_arrows = 400;
  return timeline.arrows.size() <= most_arrows && !is_drawn_in_brief(timeline);
}

std::vector<Shares> shares_of(std::span<const Timeline::Lane> lanes, double start, double end,
                              int slices) {
  constexpr int grey = std::tuple_size_v<Shares> - 1;
  const auto place = [&](double time) {
    return slices * std::clamp((time - start) / (end - start), 0.0, 1.0);
  };
  std::vector<Shares> shares(slices);
  for (const Timeline::Lane& lane : lanes) {
    for (const Timeline::Span& span : lane.spans) {
      if (!shows(span)) continue;
      const double first = place(span.start);
      const double last = place(span.end);
      for (int slice = static_cast<int>(first); slice < last; ++slice) {
        shares[slice][span.colour < 0 ? grey : span.colour % grey] +=
            span.share * (std::min(last, slice + 1.0) - std::max(first, 1.0 * slice));
      }
    }
  }
  for (Shares& slice : shares) {
    // Spans that overlap can add up to more than all of the time.
    const double whole = std::max(static_cast<double>(lanes.size()),
                                  std::accumulate(slice.begin(), slice.end(), 0.0));
    for (double& share : slice) share /= whole;
  }
  return shares;
}

}  // namespace parlabs
