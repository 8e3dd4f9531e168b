// The pieces of a command line that every compiler of a student's file shares.
#pragma once

#include <initializer_list>

#include "process/strings.hpp"
#include "toolchain/recipe.hpp"

namespace parlabs {

inline const Words student_warnings = {"-Wall", "-Wextra", "-Wno-unused-parameter",
                                       "-Wno-sign-compare"};

inline Command command_of(std::initializer_list<Words> groups) {
  Command command;
  for (const Words& group : groups) append(command.words, group);
  return command;
}

// Asks for the object file and the list of its headers.
inline Words object_of(const Compilation& compilation) {
  return {
      "-MD", "-MF", compilation.dependencies, "-c", compilation.source, "-o", compilation.object};
}

}  // namespace parlabs
