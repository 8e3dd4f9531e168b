// Finds the code that runs an arithmetic instruction in all the lanes of a warp at once.
#pragma once

#include "gpusim/machine/lanes.hpp"

namespace parlabs::gpusim {

using Arithmetic = void (*)(const Instruction&, const Registers&, Mask);

constexpr bool is_arithmetic(Op op) {
  return op <= Op::set_rounding;
}

// Null if the operation does not exist for the instruction's type.
Arithmetic arithmetic_for(const Instruction& instruction);

}  // namespace parlabs::gpusim
