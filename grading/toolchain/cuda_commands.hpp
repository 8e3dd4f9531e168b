// The commands that compile a .cu file to an object that holds its PTX.
#pragma once

#include <vector>

#include "toolchain/recipe.hpp"

namespace parlabs {

// Flags for g++ as nvcc takes them: -I and -D for all its passes, and the rest for the host's.
Words nvcc_options(const Words& flags);

std::vector<Command> compile_with_nvcc(const Compilation& compilation);
std::vector<Command> compile_with_clang(const Compilation& compilation);

}  // namespace parlabs
