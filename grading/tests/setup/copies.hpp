// What lets a copy of the tools be built from the objects that ccache has of this build.
#pragma once

#include <string>

namespace parlabs::testing {

// A line to type in the copy, before its build. ccache's keys include these files' dates.
inline const std::string share_objects = R"(
  find common -name '*.specs' -exec touch -r "$course/{}" {} ';'
)";

}  // namespace parlabs::testing
