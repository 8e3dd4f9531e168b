// A program with its own main, as `parlabs run` is given it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "course/source.hpp"

namespace parlabs {

struct Program {
  enum class Language { c, cxx, cuda };
  struct Unit {
    Source source;
    Language language;
    fs::path folder;
  };

  std::vector<Unit> units;
  std::vector<fs::path> include_folders;
  std::vector<std::string> macros;  // NAME or NAME=value

  int count(Language language) const;
};

// Throws Fault if a file is no source, or a folder or a macro cannot be passed to a compiler.
Program read_program(const std::vector<std::string>& files,
                     const std::vector<std::string>& include_folders,
                     const std::vector<std::string>& macros);

// The source or header behind a path that a compiler wrote, unless it is a library's.
std::optional<Source> own_file(const Program& program, const fs::path& path);

}  // namespace parlabs
