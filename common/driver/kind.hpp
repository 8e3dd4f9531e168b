// The kinds and severities of finding, shared by the checkers and the judge.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace parlabs {

enum class Kind : std::uint8_t {
  compile_error,
  wrong_output,
  crash,
  timeout,
  limit,
  race,
  deadlock,
  mismatch,
  unfinished,
  invalid_call,
  out_of_bounds,
  uninitialized,
  undefined,
  barrier_divergence,
  forbidden,
  too_slow,
  unsupported,
};

// The names in reports and in variants.toml, in the order of Kind.
inline constexpr std::array<std::string_view, 17> kind_names = {
    "compile-error", "wrong-output",
    "crash",         "timeout",
    "limit",         "race",
    "deadlock",      "mismatch",
    "unfinished",    "invalid-call",
    "out-of-bounds", "uninitialized",
    "undefined",     "barrier-divergence",
    "forbidden",     "too-slow",
    "unsupported"};

constexpr std::string_view name_of(Kind kind) {
  return kind_names.at(static_cast<std::size_t>(kind));
}

enum class Severity : std::uint8_t { error, hint };

}  // namespace parlabs
