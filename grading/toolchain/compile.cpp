#include "toolchain/compile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "process/fault.hpp"
#include "process/strings.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

Words gxx() {
  return {required_tool("cxx", "g++"), "-pipe"};
}

std::string include(const fs::path& folder) {
  return "-I" + folder.string();
}

std::vector<Command> compile_with_gxx(const Compilation& compilation) {
  return {command_of({gxx(),
                      {"-std=c++17", "-g1"},
                      student_warnings,
                      {"-fmax-errors=5", "-fno-diagnostics-show-caret"},
                      compilation.flags,
                      object_of(compilation)})};
}

fs::path compile_lab_file(const fs::path& file, const Words& flags) {
  const Command command =
      command_of({gxx(),
                  {"-std=c++20", "-fPIC", include(tools_folder() / "common")},
                  flags,
                  {"-O0", "-MD", "-MF", Job::dependencies, file, "-o", Job::product}});
  const Product product = make({{command}});
  if (!product.file) {
    throw Fault("the lab's own " + file.filename().string() +
                " does not compile. If you changed a file outside starter/, undo that.\n" +
                shortened(product.log, 1500));
  }
  return *product.file;
}

}  // namespace

Product compile_student_file(const Source& source, const fs::path& lab, const Recipe& recipe,
                             const std::optional<Sandbox>& sandbox) {
  Compilation compilation{source.name, Job::product, Job::dependencies, {include(lab)}};
  append(compilation.flags, recipe.flags);
  append(compilation.flags, recipe.student_flags);
  Job job{recipe.compile ? recipe.compile(compilation) : compile_with_gxx(compilation), source.name,
          source.text};
  for (Command& command : job.commands) command.sandbox = sandbox;
  return make(job);
}

fs::path compile_driver(const fs::path& lab, const std::string& part, const Recipe& recipe) {
  std::string macro = "-DPART_" + part;
  std::ranges::transform(macro, macro.begin(), ::toupper);
  Words flags = recipe.flags;
  append(flags, {macro, "-c"});
  return compile_lab_file(lab / "driver.cpp", flags);
}

fs::path compile_grader(const fs::path& lab) {
  return compile_lab_file(lab / "grader.cpp", {include(tools_folder() / "grading"), "-shared"});
}

Product link_program(const fs::path& student, const fs::path& driver, const Recipe& recipe) {
  Words runtimes = {"driver", "record"};
  append(runtimes, recipe.runtimes);
  for (std::string& name : runtimes) name = library_folder() / fmt::format("libparlabs_{}.a", name);
  Job job{{command_of({gxx(),
                       {student, driver, "-Wl,--whole-archive"},
                       runtimes,
                       {"-Wl,--no-whole-archive"},
                       recipe.link_flags,
                       {"-o", Job::product}})}};
  job.inputs.assign(runtimes.begin(), runtimes.end());
  return make(job);
}

}  // namespace parlabs
