// Device printf.
#pragma once

#include <string>

#include "gpusim/machine/accesses.hpp"

namespace parlabs::gpusim {

// The string that ends at the first zero byte after a generic address.
std::string string_at(AddressSpace& memory, const Warp& warp, int lane, std::uint64_t address);

// Prints to standard output, lane after lane.
void run_print(const Step& step, AddressSpace& memory);

}  // namespace parlabs::gpusim
