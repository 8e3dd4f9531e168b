// Shell patterns, such as MPI_*gather.
#pragma once

#include <fnmatch.h>

#include <algorithm>
#include <string>
#include <vector>

namespace parlabs {

// `flags` are those of fnmatch.
inline bool matches_any(const std::string& text, const std::vector<std::string>& patterns,
                        int flags = 0) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), text.c_str(), flags) == 0;
  });
}

}  // namespace parlabs
