// The functions of version.cpp, which is built with OpenMP, without it, and as if for other
// versions.
#pragma once

#include <string>

// The name that the handout's table gives this value of _OPENMP, such as "4.5" or "5.0 preview".
// Any value that is not in the table is "unknown".
std::string version_name(int macro);

// Prints these four lines, for the value that _OPENMP has when the file is compiled:
//   _OPENMP: 201307
//   Year: 2013
//   Month: 7
//   Version: 4.0
// Where _OPENMP is not defined, it prints this instead:
//   OpenMP is off
void print_version();
