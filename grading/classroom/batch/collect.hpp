// The first step of a batch: from the download to each student's sources in the output folder.
#pragma once

#include <set>
#include <string>

#include "classroom/batch/ledger.hpp"

namespace parlabs::batch {

struct Collected {
  std::set<std::string> labels;  // of those who are in this download
  Words notices;
};

// Throws Fault if the download cannot be read, or holds no student.
Collected collect(const fs::path& download, const Lab& lab, const Folder& folder, Ledger& ledger);

}  // namespace parlabs::batch
