#include "course/program.hpp"

#include <algorithm>
#include <cctype>
#include <map>

#include "process/fault.hpp"
#include "process/strings.hpp"
#include "toolchain/tools.hpp"

namespace parlabs {
namespace {

using Language = Program::Language;

// None for a header, which `parlabs run *` passes along.
std::optional<Language> language_of(const fs::path& file) {
  static const std::map<std::string, std::optional<Language>> known = {{".cu", Language::cuda},
                                                                       {".cpp", Language::cxx},
                                                                       {".cc", Language::cxx},
                                                                       {".cxx", Language::cxx},
                                                                       {".c", Language::c},
                                                                       {".h", {}},
                                                                       {".hpp", {}},
                                                                       {".cuh", {}}};
  const auto found = known.find(lower_case(file.extension()));
  if (found != known.end()) return found->second;
  throw Fault(file.string() +
              " does not end in .cu, .cpp or .c. If it is for the program, put it after --.");
}

// Folders reach the compilers in CPATH, since nvcc passes its arguments through a shell.
fs::path searchable(const fs::path& folder) {
  fs::path full = fs::canonical(folder);
  if (contains(full.string(), ":")) {
    throw Fault("compilers cannot search a folder with a colon in its path: " + full.string());
  }
  return full;
}

void require_macro(const std::string& macro) {
  const std::string name = macro.substr(0, macro.find_first_of("=("));
  const auto suits = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  if (name.empty() || std::isdigit(static_cast<unsigned char>(name[0])) != 0 ||
      !std::ranges::all_of(name, suits) || contains(macro, "\n") || macro.ends_with('\\')) {
    throw Fault("-D takes NAME or NAME=value, on one line, and not \"" + macro + '"');
  }
}

// The length of the deepest of the folders that holds the file, or 0.
std::size_t depth_in(const std::vector<fs::path>& folders, const fs::path& file) {
  std::size_t depth = 0;
  for (const fs::path& folder : folders) {
    const std::string start = folder / "";
    if (file.string().starts_with(start)) depth = std::max(depth, start.size());
  }
  return depth;
}

bool is_a_librarys(const Program& program, const fs::path& file) {
  std::vector<fs::path> libraries = {"/usr", fs::weakly_canonical(tools_folder() / "common")};
  for (const char* compiler : {"cxx", "nvcc", "clang"}) {
    for (const std::string& path : tool_words(compiler)) {
      libraries.push_back(fs::weakly_canonical(path).parent_path().parent_path());
    }
  }
  std::vector<fs::path> own = program.include_folders;
  for (const Program::Unit& unit : program.units) own.push_back(unit.folder);
  return depth_in(libraries, file) > depth_in(own, file);
}

}  // namespace

int Program::count(Language language) const {
  return static_cast<int>(std::ranges::count(units, language, &Unit::language));
}

Program read_program(const std::vector<std::string>& files,
                     const std::vector<std::string>& include_folders,
                     const std::vector<std::string>& macros) {
  Program program{.units = {}, .include_folders = {}, .macros = macros};
  std::ranges::for_each(macros, require_macro);
  for (const std::string& folder : include_folders) {
    program.include_folders.push_back(searchable(folder));
  }
  for (const std::string& typed : files) {
    const fs::path file = typed;
    const std::optional<Language> language = language_of(file);
    if (!language) continue;
    const fs::path folder = searchable(fs::absolute(file).parent_path());
    Source source = read_source(folder, file.filename());
    if (!source.problem.empty()) throw Fault(source.problem);
    const auto namesake = std::ranges::find_if(
        program.units, [&](const Program::Unit& unit) { return unit.source.name == source.name; });
    if (namesake != program.units.end()) {
      if (namesake->folder == folder) continue;
      source.name = (folder / source.name).lexically_relative(namesake->folder.parent_path());
    }
    program.units.push_back({std::move(source), *language, folder});
  }
  if (program.units.empty()) throw Fault("name the source files, and not only their headers");
  return program;
}

std::optional<Source> own_file(const Program& program, const fs::path& path) {
  // A source is compiled as a copy, so its path is in a folder that is gone.
  std::error_code unreadable;
  if (path.is_absolute() && fs::is_regular_file(path, unreadable)) {
    if (is_a_librarys(program, fs::canonical(path))) return std::nullopt;
    return read_source(path.parent_path(), path.filename());
  }
  std::optional<Source> best;
  for (const Program::Unit& unit : program.units) {
    const std::string& name = unit.source.name;
    if (("/" + path.string()).ends_with("/" + name) && (!best || name.size() > best->name.size())) {
      best = unit.source;
    }
  }
  return best;
}

}  // namespace parlabs
