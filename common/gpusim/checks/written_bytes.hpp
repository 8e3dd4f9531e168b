// Which bytes of a region have been written: one bit for each.
#pragma once

#include <cstring>

#include "gpusim/machine/memory.hpp"

namespace parlabs::gpusim {

class WrittenBytes {
 public:
  explicit WrittenBytes(std::uint64_t size) : size_(size), bits_(size / 8 + 1) {}

  // A shortcut for the usual input, which the host fills at once. False proves nothing.
  bool is_known_complete() const { return complete_; }

  // These two take an aligned piece of at most 8 bytes.
  bool has(std::uint64_t offset, std::uint32_t size) const {
    return complete_ || (~bits_[offset / 8] & bits_of(offset, size)) == 0;
  }
  void add(std::uint64_t offset, std::uint32_t size) { bits_[offset / 8] |= bits_of(offset, size); }

  void add_range(std::uint64_t offset, std::uint64_t size) {
    complete_ |= size == size_;
    if (complete_) return;
    const std::uint64_t end = offset + size;
    for (; offset < end && offset % 8 != 0; ++offset) add(offset, 1);
    std::memset(&bits_[offset / 8], 0xFF, (end - offset) / 8);
    for (offset += (end - offset) / 8 * 8; offset < end; ++offset) add(offset, 1);
  }

  void clear() { std::memset(bits_.data(), 0, size_ / 8 + 1); }

 private:
  static std::uint32_t bits_of(std::uint64_t offset, std::uint32_t size) {
    return ((1U << size) - 1) << (offset % 8);
  }

  std::uint64_t size_;
  Zeroed<std::uint8_t> bits_;
  bool complete_ = false;
};

}  // namespace parlabs::gpusim
