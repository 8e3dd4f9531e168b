// The CUDA compilers of this machine, for tests that must hold under each.
#pragma once

#include <string>
#include <vector>

namespace parlabs::gpusim {

inline std::vector<std::string> compilers() {
  if (HAS_NVCC) return {"clang", "nvcc"};
  return {"clang"};
}

}  // namespace parlabs::gpusim
