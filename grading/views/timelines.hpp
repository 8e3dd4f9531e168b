// What the timelines of ranks and of threads share.
#pragma once

#include <algorithm>
#include <string>

#include "picture/picture.hpp"
#include "report/cost_tables.hpp"
#include "report/text.hpp"

namespace parlabs {

inline std::string time_text(double seconds) {
  if (seconds < 1e-6) return rounded(seconds * 1e9) + " ns";
  return seconds < 1e-3 ? rounded(seconds * 1e6) + " µs" : duration(seconds);
}

// Its legend keeps only the colours that its spans have.
inline Timeline with_used_colours(Timeline timeline) {
  std::erase_if(timeline.legend, [&](const ColourName& key) {
    return std::ranges::none_of(timeline.lanes, [&](const Timeline::Lane& lane) {
      return std::ranges::count(lane.spans, key.colour, &Timeline::Span::colour) > 0;
    });
  });
  return timeline;
}

}  // namespace parlabs
