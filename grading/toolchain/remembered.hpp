// Keeps a small text about a lab from one command to the next.
// Not in the cache, where a few labs' programs would push it out.
#pragma once

#include <functional>
#include <string>

#include "process/files.hpp"

namespace parlabs {

// What `work_out` returned the last time, unless the inputs or this program have changed since.
// Nothing is kept if it throws.
std::string remembered(const std::string& topic, const fs::path& lab_folder,
                       const std::string& inputs, const std::function<std::string()>& work_out);

}  // namespace parlabs
