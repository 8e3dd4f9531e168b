// An ELF file, open for libelf and libdw.
#pragma once

#include <fcntl.h>
#include <gelf.h>
#include <unistd.h>

#include <filesystem>

#include "process/fault.hpp"

namespace parlabs {

class ElfFile {
 public:
  explicit ElfFile(const std::filesystem::path& path)
      : descriptor_(open(path.c_str(), O_RDONLY | O_CLOEXEC)) {
    [[maybe_unused]] static const unsigned version = elf_version(EV_CURRENT);
    elf_ = elf_begin(descriptor_, ELF_C_READ_MMAP, nullptr);
    if (elf_ == nullptr) {
      close(descriptor_);
      throw Fault("cannot read " + path.string());
    }
  }
  ElfFile(const ElfFile&) = delete;
  ElfFile& operator=(const ElfFile&) = delete;
  ~ElfFile() {
    elf_end(elf_);
    close(descriptor_);
  }

  Elf* get() const { return elf_; }
  int descriptor() const { return descriptor_; }

 private:
  int descriptor_;
  Elf* elf_;
};

}  // namespace parlabs
