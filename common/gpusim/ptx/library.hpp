// The math functions that the host works out, in double precision: the approximate instructions,
// and the calls that clang leaves in PTX when it has no toolkit, such as __nv_powf.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <string_view>

namespace parlabs::gpusim {

struct LibraryFunction {
  std::string_view name;
  double (*unary)(double);
  double (*binary)(double, double) = nullptr;
};

inline constexpr std::array<LibraryFunction, 11> library = {{
    {"cos", ::cos},
    {"exp", ::exp},
    {"exp2", ::exp2},
    {"fmod", nullptr, ::fmod},
    {"log", ::log},
    {"log10", ::log10},
    {"log2", ::log2},
    {"pow", nullptr, ::pow},
    {"sin", ::sin},
    {"tan", ::tan},
    {"tanh", ::tanh},
}};

constexpr std::optional<std::uint32_t> find_in_library(std::string_view name) {
  for (std::uint32_t i = 0; i < library.size(); ++i) {
    if (library[i].name == name) return i;
  }
  return std::nullopt;
}

}  // namespace parlabs::gpusim
