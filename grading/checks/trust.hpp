// Chooses the sandbox in which someone else's work on a lab is compiled and run.
#pragma once

#include "course/lab.hpp"
#include "process/sandbox.hpp"

namespace parlabs {

// The first layer in which a probe can read the lab's headers, and can read neither its lab.toml,
// its key nor the folder of the work. Throws Fault if there is none.
Sandbox sandbox_for(const fs::path& lab, const fs::path& work);

}  // namespace parlabs
