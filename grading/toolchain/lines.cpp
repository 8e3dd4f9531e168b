#include "toolchain/lines.hpp"

#include <dwarf.h>

#include <vector>

namespace parlabs {
namespace {

// Collects the inlined calls that hold `address`, outermost first. dwarf_getscopes() would miss
// the bodies of lambdas and parallel regions, which nest in a function that does not hold them.
bool find_inlined_calls(Dwarf_Die& parent, Dwarf_Addr address, std::vector<Dwarf_Die>& calls) {
  Dwarf_Die child;
  for (int end = dwarf_child(&parent, &child); end == 0; end = dwarf_siblingof(&child, &child)) {
    const bool holds = dwarf_haspc(&child, address) == 1;
    if (holds && dwarf_tag(&child) == DW_TAG_inlined_subroutine) calls.push_back(child);
    if (find_inlined_calls(child, address, calls) || holds) return true;
  }
  return false;
}

Dwarf_Word number_in(Dwarf_Die& entry, unsigned name) {
  Dwarf_Attribute attribute;
  Dwarf_Word number = 0;
  dwarf_formudata(dwarf_attr(&entry, name, &attribute), &number);
  return number;
}

}  // namespace

LineFinder::LineFinder(const std::filesystem::path& program, std::string source_name)
    : file_(program),
      dwarf_(dwarf_begin_elf(file_.get(), DWARF_C_READ, nullptr)),
      source_name_(std::move(source_name)) {
  GElf_Phdr segment;
  for (int index = 0; gelf_getphdr(file_.get(), index, &segment) != nullptr; ++index) {
    if (segment.p_type == PT_LOAD && segment.p_offset == 0) image_start_ = segment.p_vaddr;
  }
}

LineFinder::~LineFinder() {
  dwarf_end(dwarf_);
}

int LineFinder::line_at(std::uint32_t offset) {
  if (offset == 0 || dwarf_ == nullptr) return 0;
  const auto [entry, is_new] = known_.try_emplace(offset);
  if (is_new) entry->second = look_up(image_start_ + offset);
  return entry->second;
}

int LineFinder::look_up(Dwarf_Addr address) const {
  Dwarf_Die unit;
  Dwarf_CU* next = nullptr;
  while (dwarf_get_units(dwarf_, next, &next, nullptr, nullptr, &unit, nullptr) == 0) {
    if (dwarf_haspc(&unit, address) == 1) return line_in_unit(unit, address);
  }
  return 0;
}

int LineFinder::line_in_unit(Dwarf_Die& unit, Dwarf_Addr address) const {
  int line = 0;
  Dwarf_Line* row = dwarf_getsrc_die(&unit, address);
  if (row != nullptr && is_source(dwarf_linesrc(row, nullptr, nullptr))) {
    dwarf_lineno(row, &line);
    return line;
  }
  Dwarf_Files* files = nullptr;
  if (dwarf_getsrcfiles(&unit, &files, nullptr) != 0) return 0;
  std::vector<Dwarf_Die> calls;
  find_inlined_calls(unit, address, calls);
  for (Dwarf_Die& call : calls) {
    if (is_source(dwarf_filesrc(files, number_in(call, DW_AT_call_file), nullptr, nullptr))) {
      line = static_cast<int>(number_in(call, DW_AT_call_line));
    }
  }
  return line;
}

bool LineFinder::is_source(const char* path) const {
  return path != nullptr && std::filesystem::path(path).filename() == source_name_;
}

}  // namespace parlabs
