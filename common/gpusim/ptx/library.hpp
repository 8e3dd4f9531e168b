// Makes a LibraryFunction of an ordinary C++ function, and finds the math functions among them.
#pragma once

#include <cstring>
#include <string_view>
#include <utility>

#include "gpusim/ptx/program.hpp"

namespace parlabs::gpusim {

template <class T>
T value_of_bits(std::uint64_t bits) {
  T value;
  std::memcpy(static_cast<void*>(&value), &bits, sizeof(T));
  return value;
}

template <class T>
std::uint64_t bits_of_value(T value) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, &value, sizeof(T));
  return bits;
}

// In memory and registers, each double of `function` is a Real.
template <class Real, class Result, class... Parameters>
std::uint64_t call_on_bits(Result (*function)(Parameters...),
                           const std::array<std::uint64_t, 4>& operands) {
  return [&]<std::size_t... index>(std::index_sequence<index...>) {
    return bits_of_value<std::conditional_t<std::is_same_v<Result, double>, Real, Result>>(function(
        value_of_bits<std::conditional_t<std::is_same_v<Parameters, double>, Real, Parameters>>(
            operands[index])...));
  }
  (std::index_sequence_for<Parameters...>());
}

template <auto function, class Real = double>
std::uint64_t on_bits(const std::array<std::uint64_t, 4>& operands) {
  return call_on_bits<Real>(function, operands);
}

// By its name in C or CUDA, such as "powf"; null if there is none. The host works it out in double
// precision. That serves the approximate instructions, and clang, which has no library to inline.
LibraryFunction math_function(std::string_view name);

}  // namespace parlabs::gpusim
