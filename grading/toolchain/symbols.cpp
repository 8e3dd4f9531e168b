#include "toolchain/symbols.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "toolchain/elf_file.hpp"

namespace parlabs {
namespace {

std::string demangled(const std::string& name) {
  if (!name.starts_with("_Z")) return name;
  const std::unique_ptr<char, void (*)(void*)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, nullptr), std::free);
  return plain ? plain.get() : name;
}

}  // namespace

std::vector<Symbol> symbols_of(const std::filesystem::path& object) {
  const ElfFile file(object);
  std::vector<Symbol> symbols;
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(file.get(), section)) != nullptr;) {
    GElf_Shdr header;
    if (gelf_getshdr(section, &header) == nullptr || header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* table = elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
      const char* name = elf_strptr(file.get(), header.sh_link, symbol.st_name);
      if (name == nullptr || GELF_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
      symbols.push_back({demangled(name), symbol.st_shndx != SHN_UNDEF});
    }
  }
  return symbols;
}

}  // namespace parlabs
