// A student's uploads, with each archive replaced by what it holds.
#pragma once

#include <vector>

#include "classroom/batch/download.hpp"
#include "course/lab.hpp"

namespace parlabs::batch {

struct Opened {
  std::vector<Upload> files;
  std::vector<Upload> refused;
};

// Unpacks into `scratch`, on one allowance, which the first uploads draw on first.
Opened open_uploads(const std::vector<Upload>& uploads, const Lab& lab, const Unpacking& how,
                    const fs::path& scratch);

}  // namespace parlabs::batch
