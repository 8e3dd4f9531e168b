// How a program's arithmetic is run: what is computed once a launch, and the rest in stretches.
#pragma once

#include <vector>

#include "gpusim/machine/arithmetic.hpp"

namespace parlabs::gpusim {

struct Plan {
  struct Computation {
    Arithmetic run;
    std::uint32_t pc;
  };

  // Straight code that a path runs without a look at anything else.
  struct Stretch {
    std::uint32_t end;             // the instruction after it
    std::uint32_t statements = 0;  // of PTX
    std::uint32_t first = 0;       // in `computations`
    std::uint32_t last = 0;
  };

  std::vector<Arithmetic> arithmetic;  // by instruction; null for the other operations
  std::vector<Stretch> stretches;      // by the instruction at which one begins; many are empty
  std::vector<Computation> computations;

  // By function: a kernel's instructions that give a thread the same result in every block. They
  // run once, in this order, before the first block, and the stretches leave them out.
  std::vector<std::vector<std::uint32_t>> invariants;
};

// Throws Malformed.
Plan make_plan(const Program& program);

}  // namespace parlabs::gpusim
