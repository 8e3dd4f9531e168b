// CUDA on a real GPU: whether this machine has one, and the stage that runs a part there.
#pragma once

#include "models/model.hpp"

namespace parlabs {

// Why no GPU is used, or nothing if one is to be tried. It starts no program and loads no driver.
std::optional<std::string> reason_against_gpu();

// The same PTX as the simulator's, with optimised host code and the real CUDA runtime.
Stage gpu_stage();

}  // namespace parlabs
