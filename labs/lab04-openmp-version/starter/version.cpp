// Goal: say which version of OpenMP this file was compiled for, or that it was compiled without.
#include "version.hpp"

#include <cstdio>

std::string version_name(int macro) {
  // TODO: return the name that the handout's table gives this value, or "unknown".
  return "";
}

void print_version() {
  // TODO: print the lines that version.hpp shows. This must also compile without OpenMP.
}
