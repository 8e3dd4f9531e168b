// `parlabs bench gpu`: the simulator and the labs' solutions against a real GPU.
#pragma once

#include "process/process.hpp"

namespace parlabs {

// Becomes common/gpusim/bench/run, with these steps. Throws Fault if there is no GPU.
[[noreturn]] void bench_gpu(const Words& steps);

}  // namespace parlabs
