#include "gpusim/runtime/fat_binary.hpp"

#include <cstdint>
#include <cstring>

#include "gpusim/ptx/types.hpp"

namespace parlabs::gpusim {
namespace {

constexpr std::uint32_t fat_binary_magic = 0xBA55ED50;
constexpr std::uint16_t ptx_entry = 1;

struct FileHeader {
  std::uint32_t magic;
  std::uint16_t version;
  std::uint16_t header_size;
  std::uint64_t size;
};

struct EntryHeader {
  std::uint16_t kind;
  std::uint16_t version;
  std::uint32_t header_size;
  std::uint64_t size;
};

template <class Header>
Header header_at(const char* bytes) {
  Header header;
  std::memcpy(&header, bytes, sizeof(header));
  return header;
}

}  // namespace

std::string_view ptx_in(const char* image) {
  const auto file = header_at<FileHeader>(image);
  if (file.magic != fat_binary_magic) return image;
  const char* end = image + file.header_size + file.size;
  for (const char* next = image + file.header_size; next < end;) {
    const auto entry = header_at<EntryHeader>(next);
    const std::string_view payload(next + entry.header_size, entry.size);
    if (entry.kind == ptx_entry) return payload.substr(0, payload.find('\0'));
    next = payload.data() + payload.size();
  }
  throw Unsupported("machine code: the program holds no PTX");
}

}  // namespace parlabs::gpusim
