// Chooses the sandbox in which someone else's work on a lab is compiled and run.
#pragma once

#include <vector>

#include "course/lab.hpp"
#include "process/sandbox.hpp"

namespace parlabs {

// The first layer in which a probe can read the tools' headers, and none of these: the course's
// solutions and course file, the cache, the folder of the work, and the files and folders in
// `secrets`. Throws Fault, saying what would mend it, if there is none.
Sandbox sandbox_for(const fs::path& lab, const fs::path& work,
                    const std::vector<fs::path>& secrets = {});

}  // namespace parlabs
