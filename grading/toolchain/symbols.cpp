#include "toolchain/symbols.hpp"

#include <cxxabi.h>

#include <cstdlib>
#include <memory>

#include "driver/wire.hpp"
#include "process/isolated.hpp"
#include "process/strings.hpp"
#include "toolchain/elf_file.hpp"

namespace parlabs {
namespace {

std::string demangled(const std::string& name) {
  if (!name.starts_with("_Z")) return name;
  int status = 0;
  const std::unique_ptr<char, void (*)(void*)> plain(
      abi::__cxa_demangle(name.c_str(), nullptr, nullptr, &status), std::free);
  if (status == -1) throw std::bad_alloc();
  return plain ? plain.get() : name;
}

GElf_Shdr header_of(Elf_Scn* section) {
  GElf_Shdr header{};
  gelf_getshdr(section, &header);
  return header;
}

// The driver's initialiser has the priority 0. Those of clang's sanitizers have 1.
bool runs_early(const std::string& section) {
  constexpr std::string_view numbered = ".init_array.";
  if (section.starts_with(numbered)) return std::atoi(&section[numbered.size()]) < 1;
  return section == ".init" || section.starts_with(".preinit_array") ||
         section.starts_with(".ctors");
}

// The names are not demangled yet.
ObjectFile parse(Elf* elf) {
  ObjectFile object;
  std::size_t section_names = 0;
  elf_getshdrstrndx(elf, &section_names);
  for (Elf_Scn* section = nullptr; (section = elf_nextscn(elf, section)) != nullptr;) {
    const GElf_Shdr header = header_of(section);
    const char* title = elf_strptr(elf, section_names, header.sh_name);
    if (title != nullptr && runs_early(title)) object.runs_early = true;
    if (header.sh_type != SHT_SYMTAB) continue;
    Elf_Data* table = elf_getdata(section, nullptr);
    GElf_Sym symbol;
    for (int index = 0; gelf_getsym(table, index, &symbol) != nullptr; ++index) {
      const char* name = elf_strptr(elf, header.sh_link, symbol.st_name);
      if (name == nullptr || GELF_ST_BIND(symbol.st_info) == STB_LOCAL) continue;
      const GElf_Shdr home = header_of(elf_getscn(elf, symbol.st_shndx));
      object.symbols.push_back({"", symbol.st_shndx != SHN_UNDEF, name,
                                GELF_ST_BIND(symbol.st_info) != STB_GLOBAL,
                                (home.sh_flags & SHF_EXECINSTR) != 0});
    }
  }
  return object;
}

std::string encoded(const ObjectFile& object) {
  std::string bytes;
  wire::Writer fields(bytes);
  fields.put<char>(object.runs_early);
  for (const Symbol& symbol : object.symbols) {
    fields.put_text(demangled(symbol.link_name));
    fields.put<char>(symbol.defined);
    fields.put_text(symbol.link_name);
    fields.put<char>(symbol.weak);
    fields.put<char>(symbol.is_code);
  }
  return bytes;
}

ObjectFile decoded(const std::string& bytes) {
  wire::Reader fields(bytes);
  const auto flag = [&fields] { return fields.get<char>() != 0; };
  const auto name = [&fields] { return std::string(fields.get_text()); };
  ObjectFile object{{}, flag()};
  while (!fields.done()) object.symbols.push_back({name(), flag(), name(), flag(), flag()});
  return object;
}

}  // namespace

// A name of 300 bytes can demangle to a terabyte.
std::optional<ObjectFile> read_object(const std::filesystem::path& object) {
  const ElfFile file(object);
  const auto bytes = isolated([&] { return encoded(parse(file.get())); });
  return bytes ? std::optional(decoded(*bytes)) : std::nullopt;
}

std::set<std::string> needs_of(const std::vector<std::filesystem::path>& archives) {
  std::set<std::string> needs;
  for (const std::filesystem::path& path : archives) {
    const ElfFile archive(path);
    Elf_Cmd next = ELF_C_READ_MMAP;
    while (Elf* member = elf_begin(archive.descriptor(), next, archive.get())) {
      for (const Symbol& symbol : parse(member).symbols) {
        if (!symbol.defined) needs.insert(symbol.link_name);
      }
      next = elf_next(member);
      elf_end(member);
    }
  }
  return needs;
}

std::vector<std::string> undefined_in(const std::string& log) {
  constexpr std::string_view undefined = "undefined reference to `";
  std::vector<std::string> names;
  for (const std::string& line : split(log, '\n')) {
    const std::size_t at = line.find(undefined);
    if (at == std::string::npos) continue;
    const std::size_t start = at + undefined.size();
    names.push_back(line.substr(start, line.rfind('\'') - start));
  }
  return names;
}

}  // namespace parlabs
