// How one kind of program is built from a student's file and a lab's driver.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "process/process.hpp"
#include "process/strings.hpp"

namespace parlabs {

// One compilation, in a scratch folder of its own. `source` is a name inside that folder, which
// the compiler must be given as it is, so that messages and debug data name the student's file.
struct Compilation {
  std::string source;
  std::string object;
  std::string dependencies;  // a make-style list of the headers that were read
  Words flags;               // -I and -D, then the recipe's and the part's
};

struct Recipe {
  Words flags{};          // for the student's file and the driver
  Words student_flags{};  // instrumentation, for the student's file alone
  Words runtimes{};       // libraries of common/, linked whole, besides the entry and "record"
  Words link_flags{};
  // The commands that compile the student's file, where that is not one call of g++. The driver
  // is always compiled by g++, with `flags` alone.
  std::function<std::vector<Command>(const Compilation&)> compile{};
  // Changes the text that is compiled, and leaves every line of code where it is.
  std::string (*rewrite)(const std::string& source) = nullptr;
  std::string entry = "driver";  // or "whole_program"
  // How the file of a linked part with that model is compiled, in a program that can link others.
  std::function<Recipe(const std::string& model)> for_linked{};
};

// The link flag that sends calls of each function to its __wrap_ twin in a run-time library.
inline std::string wrapping(const Words& functions) {
  return "-Wl,--wrap=" + joined(functions, ",--wrap=");
}

}  // namespace parlabs
