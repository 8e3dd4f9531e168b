#include "gpusim/ptx/out_of_scope.hpp"

#include <fnmatch.h>

#include <utility>
#include <vector>

namespace parlabs::gpusim {

std::optional<std::string> out_of_scope(const std::string& name) {
  static const std::vector<std::pair<const char*, std::vector<const char*>>> parts = {
      {"textures and surfaces",
       {"tex", "tld4", "txq", "suld", "sust", "sured", "suq", "istypep", ".texref", ".samplerref",
        ".surfref"}},
      {"tensor cores", {"*mma", "ldmatrix", "stmatrix", "movmatrix"}},
      {"dynamic parallelism (launches and runtime calls inside a kernel)",
       {"__cudaCDP*", "cudaLaunchDevice*", "cudaGetParameterBuffer*"}},
      {"grid-wide barriers (cooperative launches)", {"%envreg1", "cudaCG*"}},
      {"alloca", {"alloca", "stacksave", "stackrestore"}},
  };
  for (const auto& [part, patterns] : parts) {
    for (const char* pattern : patterns) {
      if (fnmatch(pattern, name.c_str(), 0) == 0) return part;
    }
  }
  return std::nullopt;
}

}  // namespace parlabs::gpusim
