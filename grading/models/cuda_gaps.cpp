#include "models/cuda_gaps.hpp"

#include <algorithm>

#include "process/patterns.hpp"
#include "process/process.hpp"
#include "process/strings.hpp"
#include "toolchain/symbols.hpp"

namespace parlabs {
namespace {

// Whether clang's first error is about a part of CUDA that the simulator's headers leave out.
bool needs_the_toolkit(const std::string& error, const std::string& log) {
  const Words quoted = split(error, '\'');
  if (quoted.size() < 2) return false;
  const std::string& name = quoted[1];
  if (contains(error, "file not found")) {
    return matches_any(name, {"cu*", "thrust/*", "cooperative_groups/*", "*_functions.h", "mma.h"});
  }
  if (contains(error, "did you mean") && quoted.size() > 3 && !name.starts_with(quoted[3])) {
    return false;  // a slip of the keyboard
  }
  if (matches_any(error, {"*undeclared identifier*", "*unknown type name*"})) {
    const Words not_in_this_gpu = {"__shfl*", "__ballot", "__any", "__all", "__reduce_*"};
    return matches_any(name, {"cuda[A-Z]*", "__*", "atomic[A-Z]*", "CUDA*", "rsqrt*", "half*"}) &&
           !matches_any(name, not_in_this_gpu);
  }
  return matches_any(error, {"*named*'cudaDeviceProp'*", "*named*'cooperative_groups*"}) ||
         std::ranges::any_of(split(log, '\n'), [](const std::string& note) {
           return matches_any(note, {"*math*:*__host__ function from*", "*math*:*declared here"});
         });
}

}  // namespace

std::optional<std::string> missing_runtime_call(const std::string& log) {
  for (const std::string& name : undefined_in(log)) {
    // With parentheses it is a C++ function, and so the student's own.
    if (!contains(name, "(") &&
        matches_any(name, {"cuda[A-Z]*", "__cuda*", "cu[A-Z]*", "cublas*"})) {
      return "the simulator lacks " + name +
             "\nThe code may well be right. To have it graded, do without this call.";
    }
  }
  return std::nullopt;
}

std::optional<std::string> gap_in_clang(const std::string& log) {
  for (const std::string& line : split(log, '\n')) {
    if (!contains(line, " error: ")) continue;
    // An error that no line of the student's leads to lies in clang, or in the system's headers.
    if (contains(line, "error in backend") || !contains(log, ".cu:")) {
      return "this machine's clang cannot compile the file\n" + shortened(line, 200);
    }
    if (!needs_the_toolkit(line, log)) break;
    return "without the CUDA Toolkit, the simulator lacks " + split(line, '\'').at(1) +
           "\nCheck its spelling. If that is right, install the toolkit or do without it.";
  }
  return missing_runtime_call(log);
}

}  // namespace parlabs
