// Reals of 16 bits, which the host computes with as doubles: sums and products are then exact.
#pragma once

#include <cstdint>

namespace parlabs::gpusim {

double from_half(std::uint16_t bits);

// Rounds as the host's rounding mode says.
std::uint16_t to_half(double value);

// Each word holds two.
std::uint32_t add_halves(std::uint32_t a, std::uint32_t b);

}  // namespace parlabs::gpusim
