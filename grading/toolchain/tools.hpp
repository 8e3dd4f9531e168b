// Where the compilers, launchers and libraries are, as CMake found them.
#pragma once

#include <string>

#include "process/process.hpp"

namespace parlabs {

// A value that grading/cmake/tools/*.cmake stored with parlabs_set_tool(), such as "cxx" or
// "mpi_flags". Empty if CMake did not find it. The environment variable PARLABS_<NAME>, set even
// to nothing, takes its place.
Words tool_words(const std::string& name);

// The same for a single path. Throws Fault, naming the package that has it, if it is not there.
std::string required_tool(const std::string& name, const std::string& package);

// The folder with labs/ and course.toml.
fs::path course_folder();

// The folder with common/, grading/, docs/ and the launcher.
fs::path tools_folder();

// The folder with the run-time libraries.
fs::path library_folder();

// The parlabs program.
fs::path own_program();

// The folder for the cache and CTest's runs.
fs::path build_folder();

}  // namespace parlabs
