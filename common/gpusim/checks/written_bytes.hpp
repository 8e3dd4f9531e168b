// Which bytes of a region have been written: one bit for each.
#pragma once

#include <bit>
#include <cstring>

#include "gpusim/machine/memory.hpp"

namespace parlabs::gpusim {

class WrittenBytes {
 public:
  explicit WrittenBytes(std::uint64_t size) : size_(size), missing_(size), bits_(size / 8 + 1) {}

  bool is_complete() const { return missing_ == 0; }

  // These two take an aligned piece of at most 4 bytes.
  bool has(std::uint64_t offset, std::uint32_t size) const {
    return is_complete() || (~bits_[offset / 8] & bits_of(offset, size)) == 0;
  }
  void add(std::uint64_t offset, std::uint32_t size) {
    if (is_complete()) return;
    const std::uint32_t added = ~bits_[offset / 8] & bits_of(offset, size);
    missing_ -= added == bits_of(offset, size) ? size : std::popcount(added);
    bits_[offset / 8] |= added;
  }

  void add_range(std::uint64_t offset, std::uint64_t size) {
    if (size == size_) missing_ = 0;
    for (const std::uint64_t end = offset + size; offset < end && !is_complete();) {
      const std::uint32_t piece = offset % 4 == 0 && end - offset >= 4 ? 4 : 1;
      add(offset, piece);
      offset += piece;
    }
  }

  void clear() {
    missing_ = size_;
    std::memset(bits_.data(), 0, size_ / 8 + 1);
  }

 private:
  static std::uint32_t bits_of(std::uint64_t offset, std::uint32_t size) {
    return ((1U << size) - 1) << (offset % 8);
  }

  std::uint64_t size_;
  std::uint64_t missing_;
  Zeroed<std::uint8_t> bits_;
};

}  // namespace parlabs::gpusim
