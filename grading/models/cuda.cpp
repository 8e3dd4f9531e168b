// CUDA: the student's file is compiled to PTX, which runs on the simulator of common/gpusim.
#include <fnmatch.h>

#include <algorithm>

#include "models/model.hpp"
#include "process/strings.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/symbols.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

bool is_for_the_preprocessor(const std::string& flag) {
  return flag.starts_with("-I") || flag.starts_with("-D");
}

std::vector<Command> compile_with_nvcc(const Compilation& compilation) {
  Words flags = {"-Xcompiler=-g1"};
  for (const std::string& flag : compilation.flags) {
    if (is_for_the_preprocessor(flag)) {
      flags.push_back(flag);
      continue;
    }
    // nvcc splits at commas, so -fsanitize=a,b goes as -fsanitize=a and -fsanitize=b.
    const std::string option = flag.substr(0, flag.find('=') + 1);
    for (const std::string& value : split(flag.substr(option.size()), ',')) {
      flags.push_back(joined({"-Xcompiler=", option, value}, ""));
    }
  }
  return {command_of({{required_tool("nvcc", "the CUDA Toolkit")},
                      tool_words("nvcc_flags"),
                      flags,
                      object_of(compilation)})};
}

// One pass makes the PTX, and a second embeds it in the host's object.
std::vector<Command> compile_with_clang(const Compilation& compilation) {
  Words clang = {required_tool("clang", "clang"), "-ferror-limit=5", "-fno-caret-diagnostics",
                 "-fno-crash-diagnostics", "-Wno-unknown-cuda-version"};
  append(clang, tool_words("clang_flags"));
  Words preprocessor;
  std::ranges::copy_if(compilation.flags, std::back_inserter(preprocessor),
                       is_for_the_preprocessor);
  const std::string ptx = "device.ptx";
  return {command_of({clang,
                      tool_words("clang_device_flags"),
                      preprocessor,
                      {"-w", compilation.source, "-o", ptx}}),
          Command{{"/usr/bin/truncate", "--size=+1", ptx}},  // clang 19 adds no zero byte itself

          command_of({clang,
                      {"--cuda-host-only", "-gline-tables-only", "-gdwarf-4", "-Xclang",
                       "-fcuda-include-gpubinary", "-Xclang", ptx},
                      student_warnings,
                      compilation.flags,
                      {"-fno-sanitize=function"},  // g++'s run time, which is linked, lacks it
                      object_of(compilation)})};
}

bool matches_any(const std::string& text, const Words& patterns) {
  return std::ranges::any_of(patterns, [&](const std::string& pattern) {
    return fnmatch(pattern.c_str(), text.c_str(), 0) == 0;
  });
}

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

}  // namespace

Model cuda_model() {
  const bool has_nvcc = !tool_words("nvcc").empty();
  const std::string compiler = has_nvcc ? "nvcc" : "clang";
  required_tool(compiler, has_nvcc ? "the CUDA Toolkit" : "clang");

  Stage stage{with_memory_checks({.runtimes = {"gpusim", "cuda_runtime"},
                                  .compile = has_nvcc ? compile_with_nvcc : compile_with_clang})};
  // clang would leave the student's vectors unannotated, and they must agree with the driver's.
  std::erase(stage.recipe.flags, "-D_GLIBCXX_SANITIZE_VECTOR");
  return {.checked = stage,
          .clock = stage,
          .clock_note = "CUDA costs are counted on a simulated GPU (docs/cuda.md)",
          .tools = {{compiler, joined(tool_words(compiler + "_version"), "")}},
          .unsupported = has_nvcc ? missing_runtime_call : gap_in_clang};
}

}  // namespace parlabs
