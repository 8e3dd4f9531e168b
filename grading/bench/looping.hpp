// Makes a submission that only a time limit can stop in less than a minute.
#pragma once

#include <string>

#include "process/strings.hpp"

namespace parlabs {

// A function's closing brace is alone at the start of a line, and its opening one ends a line that
// closes the parameters.
inline std::string looping(const std::string& source) {
  std::string changed;
  bool in_function = false;
  for (const std::string& line : split(source, '\n')) {
    changed += line + '\n';
    if (line == "}") in_function = false;
    if (in_function || !line.ends_with(") {")) continue;
    changed += "for (volatile long spin = 0; spin < 60000000000; spin = spin + 1) continue;\n";
    in_function = true;
  }
  return changed;
}

}  // namespace parlabs
