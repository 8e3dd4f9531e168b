#include "picture/scale.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace parlabs {
namespace {

constexpr double most_ticks = 10;
constexpr double extreme = 1e100;

// The least of 1, 2 and 5 times a power of ten that is no less.
double round_step(double least) {
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1, 2, 5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

}  // namespace

bool Scale::shows(double value, bool logarithmic) {
  return std::abs(value) < extreme && (!logarithmic || value > 1 / extreme);
}

Scale::Scale(const std::vector<double>& values, bool logarithmic, double first_pixel,
             double last_pixel)
    : base_(logarithmic ? 10 : 0), first_pixel_(first_pixel), last_pixel_(last_pixel) {
  const auto [least, most] = std::ranges::minmax(values.empty() ? std::vector{1.0} : values);
  if (logarithmic) {
    if (std::log2(most / least) <= most_ticks + 2) base_ = 2;  // which suits counts of workers
    low_ = std::log2(least) / std::log2(base_);
    high_ = std::log2(most) / std::log2(base_);
    step_ = std::max(1.0, std::ceil((high_ - low_) / (most_ticks + 2)));
  } else {
    low_ = std::min(least, 0.0);
    high_ = std::max(most, 0.0);
    if (high_ - low_ > 1 / extreme) step_ = round_step((high_ - low_) / most_ticks);
  }
  constexpr double rounding = 1e-9;
  low_ = step_ * std::floor(low_ / step_ + rounding);
  high_ = std::max(low_ + step_, step_ * std::ceil(high_ / step_ - rounding));
}

double Scale::pixel_of(double place) const {
  return std::lerp(first_pixel_, last_pixel_, (place - low_) / (high_ - low_));
}

double Scale::operator()(double value) const {
  return pixel_of(base_ == 0 ? value : std::log2(value) / std::log2(base_));
}

std::vector<Scale::Tick> Scale::ticks() const {
  std::vector<Tick> ticks;
  for (long count = std::lround(low_ / step_); count <= std::lround(high_ / step_); ++count) {
    const double place = static_cast<double>(count) * step_;
    const double value = base_ == 0 ? place : std::pow(base_, place);
    ticks.push_back({pixel_of(place), base_ == 2 && place < 0 && place > -14
                                          ? fmt::format("1/{:g}", 1 / value)
                                          : fmt::format("{:g}", value)});
  }
  return ticks;
}

}  // namespace parlabs
