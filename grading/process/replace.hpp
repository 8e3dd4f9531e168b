// Writing a file so that a reader sees the old bytes or the new ones, whenever this is stopped.
#pragma once

#include <string_view>

#include "process/files.hpp"

namespace parlabs {

struct Replacement {
  fs::path drafts{};  // where the new file is written first; by default beside the old one
  bool executable = false;
  bool synced = false;  // whether it is on the disk before it takes the old one's place
};

// Makes the folders too. Equal bytes leave the file untouched, so nothing is built again for them.
void replace_whole(const fs::path& file, std::string_view bytes, const Replacement& how);

}  // namespace parlabs
