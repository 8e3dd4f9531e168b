// The symbols that an object file defines and uses.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace parlabs {

struct Symbol {
  std::string name;  // demangled
  bool defined;
};

// Global and weak ones only.
std::vector<Symbol> symbols_of(const std::filesystem::path& object);

}  // namespace parlabs
