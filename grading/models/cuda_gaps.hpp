// Tells a gap in the simulator, or in its headers for clang, from a mistake of the student's.
#pragma once

#include <optional>
#include <string>

namespace parlabs {

// Each takes the log of a failed compile or link, and gives a message if the cause is such a gap.
std::optional<std::string> gap_in_nvcc(const std::string& log);
std::optional<std::string> gap_in_clang(const std::string& log);

}  // namespace parlabs
