// The one compile step: a student's file, a lab's driver, the program and the lab's grader.
#pragma once

#include <string>

#include "course/source.hpp"
#include "toolchain/cache.hpp"
#include "toolchain/recipe.hpp"

namespace parlabs {

// Whether a student's file may include this file of a lab's folder.
bool is_lab_header(const fs::path& file);

struct StrayInclude {
  std::string in;
  std::string of;
};

// An #include in one of `files` that names another file of the lab's folder, or around it.
std::optional<StrayInclude> stray_include(const fs::path& lab,
                                          const std::map<std::string, std::string>& files);

Product compile_student_file(const Source& source, const fs::path& lab, const Recipe& recipe,
                             const std::optional<Sandbox>& sandbox);

// A file of the user's own, for `parlabs run`. Its name must be safe in a shell.
Product compile_own_file(const Source& source, const Recipe& recipe, const Words& include_folders);

// These two are the lab's own code, so they throw Fault if it does not compile.
fs::path compile_driver(const fs::path& lab, const std::string& part, const Recipe& recipe);
fs::path compile_grader(const fs::path& lab);

// The archives of common/ that a program of this recipe holds.
std::vector<fs::path> runtime_archives(const Recipe& recipe);

Product link_program(const Words& objects, const Recipe& recipe,
                     const std::optional<Sandbox>& sandbox);

// The program without a student's file, which shows whether a failure is the machine's. It ends
// at its first call. Throws Fault if even this does not link.
fs::path link_blank_program(const fs::path& driver, const Recipe& recipe);

}  // namespace parlabs
