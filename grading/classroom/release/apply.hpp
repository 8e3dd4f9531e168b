// Writes a release into a new folder, or over an earlier one in which someone has worked.
#pragma once

#include <vector>

#include "classroom/release/manifest.hpp"

namespace parlabs {

// Never changes or removes a starter that was edited, and leaves the labs that the release lacks.
// Returns what the folder's owner should know. Throws Fault, with nothing written, if the folder
// holds a later release, or files of the same names that no release brought.
std::vector<std::string> apply_release(const Release& release, const fs::path& folder);

}  // namespace parlabs
