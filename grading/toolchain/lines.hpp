// Finds the line of the student's file behind an address in their program.
#pragma once

#include <elfutils/libdw.h>

#include <cstdint>
#include <map>
#include <string>

#include "toolchain/elf_file.hpp"

namespace parlabs {

class LineFinder {
 public:
  LineFinder(const std::filesystem::path& program, std::string source_name);
  LineFinder(const LineFinder&) = delete;
  LineFinder& operator=(const LineFinder&) = delete;
  ~LineFinder();

  // For an offset into the program's image: the innermost line of the source, looking outwards
  // through inlined calls, or 0 if the code comes from elsewhere.
  int line_at(std::uint32_t offset);

 private:
  int look_up(Dwarf_Addr address) const;
  int line_in_unit(Dwarf_Die& unit, Dwarf_Addr address) const;
  bool is_source(const char* path) const;

  ElfFile file_;
  Dwarf* dwarf_;
  std::string source_name_;
  Dwarf_Addr image_start_ = 0;
  std::map<std::uint32_t, int> known_;
};

}  // namespace parlabs
