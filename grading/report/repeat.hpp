// The command that gives a report again.
#pragma once

#include <cstdint>
#include <string>

namespace parlabs {

// With no `options`, each of which starts with a space, it is what a student types in their copy.
inline std::string repeat_command(const std::string& lab, std::uint64_t seed,
                                  const std::string& options = "") {
  return "./parlabs grade " + lab + options + " --seed " + std::to_string(seed);
}

}  // namespace parlabs
