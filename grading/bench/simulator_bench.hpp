// The part of `parlabs bench` that measures the GPU simulator, side by side with Oclgrind.
#pragma once

namespace parlabs {

// Prints the figures, and returns whether they meet the goals.
bool bench_simulator();

}  // namespace parlabs
