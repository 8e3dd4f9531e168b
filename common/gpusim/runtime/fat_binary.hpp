// Finds the PTX that a compiler has embedded in a program.
#pragma once

#include <string_view>

namespace parlabs::gpusim {

// `image` is nvcc's uncompressed fat binary, or the plain text that clang was given.
// Throws Unsupported if it holds no PTX.
std::string_view ptx_in(const char* image);

}  // namespace parlabs::gpusim
