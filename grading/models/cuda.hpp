// How a .cu file becomes a program on the simulator, for labs and for whatever else runs there.
#pragma once

#include "toolchain/recipe.hpp"

namespace parlabs {

// Where it is false, clang compiles CUDA.
bool has_nvcc();

// Throws Fault if there is neither compiler.
Recipe cuda_recipe();

}  // namespace parlabs
