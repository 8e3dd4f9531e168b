// Follows the .loc and .file directives, to give each statement a line in the user's own files.
#pragma once

#include <array>
#include <map>
#include <vector>

#include "gpusim/ptx/tokens.hpp"
#include "gpusim/ptx/types.hpp"

namespace parlabs::gpusim::syntax {

class LineTable {
 public:
  // Each reads what follows its directive.
  void read_location(Tokens& tokens);
  void read_file(Tokens& tokens);

  // What follows no longer has the line that came before.
  void begin_function() { entries_.push_back({.begins_function = true}); }

  std::uint32_t current() const { return entries_.size() - 1; }

  // By the numbers that current() gave. Files are named last, so this waits for the module's end.
  // A function of the toolkit has no line, but in what it inlines of the user's.
  std::vector<SourceLine> resolve() const;

 private:
  using Position = std::array<std::uint64_t, 3>;  // file, line and column
  struct Entry {
    Position position{};
    std::uint32_t inlined_at = 0;
    bool begins_function = false;
  };

  std::vector<Entry> entries_{1};
  std::map<Position, std::uint32_t> latest_;
  std::map<std::uint64_t, std::string> files_;
};

}  // namespace parlabs::gpusim::syntax
