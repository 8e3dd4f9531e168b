#include "toolchain/compile.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>

#include "process/fault.hpp"
#include "process/files.hpp"
#include "process/patterns.hpp"
#include "process/strings.hpp"
#include "toolchain/command_line.hpp"
#include "toolchain/light_header.hpp"
#include "toolchain/symbols.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

const fs::path headers_folder = "lab";

// The attributes that take a function away from a checker or a counter. No macro gets a poisoned
// name past the compiler.
const Words checker_switches = {"no_sanitize",
                                "no_sanitize_address",
                                "no_sanitize_thread",
                                "no_sanitize_undefined",
                                "no_sanitize_coverage",
                                "no_address_safety_analysis",
                                "disable_sanitizer_instrumentation"};

std::string preamble() {
  std::string line = "#pragma GCC poison";
  for (const std::string& name : checker_switches) line += fmt::format(" {0} __{0}__", name);
  return line + "\n#line 1\n";
}

Words gxx() {
  return {required_tool("cxx", "g++"), "-pipe"};
}

std::string include(const fs::path& folder) {
  return "-I" + folder.string();
}

std::vector<Command> compile_with_gxx(const Compilation& compilation) {
  return {command_of(
      {gxx(),
       compilation.source.ends_with(".c") ? Words{"-xc", "-std=gnu17"} : Words{"-std=c++17"},
       {"-g1"},
       student_warnings,
       {"-fmax-errors=5", "-fno-diagnostics-show-caret", "-pass-exit-codes"},
       compilation.flags,
       object_of(compilation)})};
}

// Only g++ reads `gxx_preamble` before the source.
Job compile_job(const Source& source, const Recipe& recipe, const Words& more_flags,
                const std::string& gxx_preamble = "") {
  Compilation compilation{source.name, Job::product, Job::dependencies, more_flags};
  append(compilation.flags, recipe.flags);
  append(compilation.flags, recipe.student_flags);
  const std::string text = recipe.rewrite != nullptr ? recipe.rewrite(source.text) : source.text;
  if (!recipe.compile) return {compile_with_gxx(compilation), source.name, gxx_preamble + text};
  const std::string header = "removed_in_cuda_13.h";
  return {.commands = recipe.compile(compilation),
          .source_name = source.name,
          .source = "#include \"" + header + "\"\n#line 1\n" + text,
          .headers = {{fs::path(source.name).replace_filename(header),
                       read_file(tools_folder() / "common/gpusim/runtime/include" / header)}}};
}

std::map<std::string, std::string> headers_of(const fs::path& lab) {
  std::map<std::string, std::string> headers;
  for (const fs::directory_entry& entry : fs::directory_iterator(lab)) {
    if (is_lab_header(entry.path())) headers[entry.path().filename()] = read_file(entry);
  }
  return headers;
}

// The compiler gets copies of the lab's headers, and so needs no way into the lab's folder.
Job student_job(const Source& source, const fs::path& lab, const Recipe& recipe,
                const std::optional<Sandbox>& sandbox, Words more_flags) {
  more_flags.push_back(include(headers_folder));
  // The CUDA Toolkit's headers use the poisoned names themselves, and no attribute hides a kernel.
  Job job = compile_job(source, recipe, more_flags, preamble());
  for (Command& command : job.commands) command.sandbox = sandbox;
  for (const auto& [name, text] : headers_of(lab)) job.headers[headers_folder / name] = text;
  return job;
}

// nvcc takes twice as long with __device__ lambdas allowed, so only a file that has one pays that.
Product make_object(Job job) {
  Product object = make(job);
  if (object.file || !contains(object.log, "requires --extended-lambda nvcc flag")) return object;
  job.commands.front().words.emplace_back("--extended-lambda");
  return make(job);
}

// It is compiled as a copy, so that all copies of a lab share the product, unless it reaches for a
// file that is no header of the lab's.
fs::path compile_lab_file(const fs::path& file, const Words& flags) {
  auto files = headers_of(file.parent_path());
  files[file.filename()] = read_file(file);
  const bool stands_alone = fs::exists(file) && !stray_include(file.parent_path(), files);
  Job job{.commands = {command_of(
              {gxx(),
               {"-std=c++20", "-O0", "-fPIC", include(tools_folder() / "common")},
               flags,
               {"-MD", "-MF", Job::dependencies,
                stands_alone ? headers_folder / file.filename() : file, "-o", Job::product}})},
          .lasting = true};
  if (stands_alone) {
    for (const auto& [name, text] : files) job.headers[headers_folder / name] = text;
  }
  const Product product = make(job);
  if (!product.file) {
    throw Fault("the lab's own " + file.filename().string() +
                " does not compile. If you changed a file outside starter/, undo that.\n" +
                shortened(product.log, 1500));
  }
  return *product.file;
}

Product link(const Words& objects, const Recipe& recipe, std::optional<Sandbox> sandbox) {
  const std::vector<fs::path> archives = runtime_archives(recipe);
  Command command = command_of({gxx(),
                                objects,
                                {"-Wl,--whole-archive"},
                                {archives.begin(), archives.end()},
                                {"-Wl,--no-whole-archive"},
                                recipe.link_flags,
                                {"-pthread", "-ldl"},  // apart from libc before glibc 2.34
                                {"-o", Job::product}});
  if (sandbox) append(sandbox->readable, {objects.begin(), objects.end()});
  command.sandbox = std::move(sandbox);
  return make({.commands = {command}, .inputs = archives});
}

}  // namespace

bool is_lab_header(const fs::path& file) {
  return matches_any(file.filename(), {"*.hpp", "*.h", "*.cuh"}, FNM_PERIOD);
}

std::optional<StrayInclude> stray_include(const fs::path& lab,
                                          const std::map<std::string, std::string>& files) {
  std::error_code ignored;
  for (const auto& [name, bytes] : files) {
    if (name.ends_with(".md")) continue;
    for (const std::string& line : split(bytes, '\n')) {
      Words pieces = split(line, '"');
      if (pieces.size() < 2) continue;
      std::erase_if(pieces[0], [](char c) { return c == ' ' || c == '\t'; });
      if (pieces[0] != "#include") continue;
      if (!files.contains(pieces[1]) && fs::is_regular_file(lab / pieces[1], ignored))
        return {{name, pieces[1]}};
    }
  }
  return std::nullopt;
}

Product compile_student_file(const Source& source, const fs::path& lab, const Recipe& recipe,
                             const std::optional<Sandbox>& sandbox) {
  const Words light_flags =
      source.name.ends_with(".cu") ? light_cuda_flags_for(source.text) : Words{};
  const std::optional<std::string> light_header = light_header_for(source.text);
  if (light_header || !light_flags.empty()) {
    Job light = student_job(source, lab, recipe, sandbox, light_flags);
    if (light_header) light.headers[headers_folder / everything_header] = *light_header;
    if (Product product = make_object(light); product.file || product.exit.at_limit())
      return product;
  }
  return make_object(student_job(source, lab, recipe, sandbox, {}));
}

Product compile_own_file(const Source& source, const Recipe& recipe, const Words& include_folders) {
  Job job = compile_job(source, recipe, {});
  // Thrust takes far more than a lab's file may.
  job.limits = {.cpu_seconds = 300, .idle_seconds = 30, .memory_bytes = 4ULL << 30};
  for (Command& command : job.commands) {
    command.environment.push_back("CPATH=" + joined(include_folders, ":"));
  }
  return make_object(job);
}

fs::path compile_driver(const fs::path& lab, const std::string& part, const Recipe& recipe) {
  std::string macro = "-DPART_" + part;
  std::ranges::transform(macro, macro.begin(), ::toupper);
  Words flags = recipe.flags;
  append(flags, {macro, "-c"});
  return compile_lab_file(lab / "driver.cpp", flags);
}

fs::path compile_grader(const fs::path& lab) {
  // -Bsymbolic: where a lab has a name that the judge has too, it calls its own definition.
  return compile_lab_file(lab / "grader.cpp",
                          {include(tools_folder() / "grading"), "-shared", "-Wl,-Bsymbolic"});
}

std::vector<fs::path> runtime_archives(const Recipe& recipe) {
  Words names = {recipe.entry, "record"};
  append(names, recipe.runtimes);
  std::vector<fs::path> archives;
  for (const std::string& name : names) {
    archives.push_back(library_folder() / fmt::format("libparlabs_{}.a", name));
  }
  return archives;
}

Product link_program(const Words& objects, const Recipe& recipe,
                     const std::optional<Sandbox>& sandbox) {
  // gold takes less than half the time. Where it fails or is missing, the default linker decides,
  // and it is the one whose messages the judge reads.
  Recipe quick = recipe;
  quick.link_flags.emplace_back("-fuse-ld=gold");
  const Product program = link(objects, quick, sandbox);
  return program.file || program.exit.at_limit() ? program : link(objects, recipe, sandbox);
}

fs::path link_blank_program(const fs::path& driver, const Recipe& recipe) {
  constexpr const char* abandon = "_ZN7parlabs6record7abandonEv";
  Product product = link({driver, "-Wl,--no-demangle"}, recipe, std::nullopt);
  Words inputs = {driver};
  for (const std::string& name : undefined_in(product.log)) {
    inputs.push_back(fmt::format("-Wl,--defsym={}={}", name, abandon));
  }
  if (!product.file) product = link(inputs, recipe, std::nullopt);
  if (product.file) return *product.file;
  throw Fault("a library is missing; grading/setup/packages.txt lists what to install.\n" +
              shortened(product.log, 600));
}

}  // namespace parlabs
