// Where the compilers, launchers and libraries are, and the folders of parlabs itself.
#pragma once

#include <string>

#include "process/process.hpp"

namespace parlabs {

// A value that grading/cmake/tools/*.cmake stored with parlabs_set_tool(), such as "cxx" or
// "nvcc_flags". Empty if CMake did not find it, or if it names one file and that is not on this
// machine. The environment variable PARLABS_<NAME>, set even to nothing, takes its place.
Words tool_words(const std::string& name);

// The name of every such value, but for the folders below.
Words tool_names();

// The same for a single path. Throws Fault, naming the package that has it, if it is not there.
std::string required_tool(const std::string& name, const std::string& package);

// Whether this program lies in an install, and not in the folder where it was built.
bool is_installed();

// The folder with labs/ and course.toml. For an installed program it is PARLABS_COURSE, or the
// course that holds the working directory, or else tools_folder().
fs::path course_folder();

// The folder with common/, grading/, docs/ and the launcher.
fs::path tools_folder();

// The folder with the run-time libraries.
fs::path library_folder();

// The parlabs program.
fs::path own_program();

// The folder for the cache and CTest's runs. For an installed program it is the user's own.
fs::path build_folder();

}  // namespace parlabs
