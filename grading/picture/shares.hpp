// A large Timeline in brief: how much of each slice of time its lanes spend in each colour.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "picture/picture.hpp"

namespace parlabs {

// The seven colours, and then grey. Each is from 0 to 1, and so is their sum.
using Shares = std::array<double, 8>;

// Whether a span has a place on an axis.
bool shows(const Timeline::Span& span);

// Whether it has spans that stand for only a share of their time.
bool is_summary(const Timeline& timeline);

// A picture of too many lanes or spans shows shares, and one of too many arrows leaves those out.
bool is_drawn_in_brief(const Timeline& timeline);
bool is_drawn_in_full(const Timeline& timeline);

// The mean over the lanes, in each of `slices` equal parts of the time from `start` to `end`.
std::vector<Shares> shares_of(std::span<const Timeline::Lane> lanes, double start, double end,
                              int slices);

}  // namespace parlabs
