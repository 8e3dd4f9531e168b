// One part's file, with all that building and running it needs to know.
#pragma once

#include <optional>

#include "course/source.hpp"
#include "process/sandbox.hpp"

namespace parlabs {

struct Submission {
  fs::path lab;
  const Part& part;
  const Source& source;
  std::optional<Sandbox> sandbox{};  // for someone else's code
};

}  // namespace parlabs
