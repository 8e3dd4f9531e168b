// The instrumentation of both virtual clocks.
#pragma once

#include "process/strings.hpp"
#include "toolchain/recipe.hpp"

namespace parlabs {

// Adds a call in each basic block, and one for each access of memory, for common/readwatch.
inline Recipe with_counters(Recipe recipe) {
  append(recipe.student_flags,
         {"-O2", "-fsanitize-coverage=trace-pc", "-fsanitize=kernel-address",
          "--param=asan-instrumentation-with-call-threshold=0",
          // These keep each call on a line and in a frame of its own, for the findings.
          "-fno-crossjumping", "-fno-tree-tail-merge", "-fno-optimize-sibling-calls"});
  append(recipe.runtimes, {"readwatch"});
  return recipe;
}

}  // namespace parlabs
