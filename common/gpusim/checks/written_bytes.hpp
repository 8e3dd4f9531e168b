// Which bytes of a region have been written: one bit for each.
#pragma once

#include <algorithm>
#include <bit>

#include "gpusim/machine/memory.hpp"

namespace parlabs::gpusim {

class WrittenBytes {
 public:
  explicit WrittenBytes(std::uint64_t size) : size_(size), missing_(size), bits_(size / 64 + 1) {}

  bool is_complete() const { return missing_ == 0; }

  bool has(std::uint64_t offset, std::uint64_t size) const {
    std::uint64_t lacking = 0;
    if (is_complete()) return true;
    for_each_part(offset, size,
                  [&](std::uint64_t word, std::uint64_t part) { lacking |= part & ~word; });
    return lacking == 0;
  }

  void add(std::uint64_t offset, std::uint64_t size) {
    if (size == size_) missing_ = 0;
    if (is_complete()) return;
    for_each_part(offset, size, [this](std::uint64_t& word, std::uint64_t part) {
      missing_ -= std::popcount(part & ~word);
      word |= part;
    });
  }

  void clear() {
    missing_ = size_;
    std::fill_n(bits_.data(), size_ / 64 + 1, 0);
  }

 private:
  // Visits each word of the bits that the range reaches, with the range's part of it.
  template <class Visit>
  void for_each_part(std::uint64_t offset, std::uint64_t size, Visit visit) const {
    while (size != 0) {
      const std::uint64_t count = std::min(size, 64 - offset % 64);
      visit(bits_[offset / 64], ~0ULL >> (64 - count) << offset % 64);
      offset += count;
      size -= count;
    }
  }

  std::uint64_t size_;
  std::uint64_t missing_;
  Zeroed<std::uint64_t> bits_;
};

}  // namespace parlabs::gpusim
