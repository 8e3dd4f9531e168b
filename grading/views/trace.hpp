// What a run-time library has recorded for a view; see record::trace().
#pragma once

#include <string>
#include <vector>

#include "report/report.hpp"

namespace parlabs {

struct Trace {
  std::string name;
  int rank;
  std::string bytes;             // from the student's process, so read them with a wire::Reader
  std::vector<Location> places;  // one for each site; line 0 is outside the student's files
};

}  // namespace parlabs
