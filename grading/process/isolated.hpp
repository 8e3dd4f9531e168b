// Runs a parser of hostile bytes where it can neither crash, stall nor misuse the judge.
#pragma once

#include <functional>
#include <optional>
#include <string>

namespace parlabs {

// What `compute` returns in a child process that can open nothing, and has little time and
// memory. Empty if it does not return.
std::optional<std::string> isolated(const std::function<std::string()>& compute);

}  // namespace parlabs
