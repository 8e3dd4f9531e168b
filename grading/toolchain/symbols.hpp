// The symbols that an object file defines and uses.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

namespace parlabs {

struct Symbol {
  std::string name;  // demangled
  bool defined;
  std::string link_name{};
  bool weak = false;
  bool is_code = false;
};

struct ObjectFile {
  std::vector<Symbol> symbols;  // global and weak ones only
  bool runs_early = false;      // it has code that would run before the driver is ready
};

// The file may be hostile. Empty if it takes too much time or memory to read.
std::optional<ObjectFile> read_object(const std::filesystem::path& object);

// The link names of what these archives use, and do not define in the same member.
std::set<std::string> needs_of(const std::vector<std::filesystem::path>& archives);

// The names that a linker's log says are undefined.
std::vector<std::string> undefined_in(const std::string& log);

}  // namespace parlabs
