// Which of the device's memory has been written: by bytes, and local memory by words.
#pragma once

#include <vector>

#include "gpusim/checks/by_region.hpp"
#include "gpusim/checks/written_bytes.hpp"
#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

class WrittenMemory {
 public:
  // Whether it is kept by bytes. The host writes managed memory unseen.
  static bool is_watched(const Region& region) {
    return region.space == Space::shared || (region.space == Space::global && !region.host_visible);
  }

  WrittenBytes& of(const Region& region) const { return written_[region]; }
  bool has_gaps(const Region& region) const {
    return is_watched(region) && !of(region).is_complete();
  }
  void forget(const Region& region) { written_.erase(region); }

  void copy(const Region& to, std::uint64_t to_offset, const Region& from,
            std::uint64_t from_offset, std::uint64_t size) {
    const WrittenBytes& source = written_[from];
    WrittenBytes& target = written_[to];
    if (source.has(from_offset, size)) return target.add(to_offset, size);
    for (std::uint64_t i = 0; i < size; ++i) {
      if (source.has(from_offset + i, 1)) target.add(to_offset + i, 1);
    }
  }

  void begin_block(const Block& block) {
    for (const Region& variable : block.shared) {
      if (variable.bytes) written_[variable].clear();
    }
    local_words_.resize(block.warps.size());
    for (std::vector<Mask>& words : local_words_) words.clear();
  }

  bool has_all(const Access& access) const {
    bool all = true;
    if (access.region.space == Space::local) {
      if (access.step.instruction.array.empty() || has_all_locals_in_reach(access)) return true;
      for (int word = 0; word * 4 < access.step.instruction.size; ++word) {
        all &= unwritten_locals(access, word) == 0;
      }
      return all;
    }
    const WrittenBytes& bytes = written_[access.region];
    constexpr std::uint32_t short_extent = 1024;
    if (access.shape.extent <= short_extent && bytes.has(access.start, access.shape.extent)) {
      return true;
    }
    for_each_range(access, [&](auto offset, auto size) { all &= bytes.has(offset, size); });
    return all;
  }

  void add(const Access& access) {
    if (is_watched(access.region)) {
      WrittenBytes& bytes = written_[access.region];
      for_each_range(access, [&](auto offset, auto size) { bytes.add(offset, size); });
    } else if (access.region.space == Space::local && !has_all_locals_in_reach(access)) {
      std::vector<Mask>& words = local_words_[access.step.warp.index];
      words.resize(
          std::max<std::size_t>(words.size(), (access.start + access.shape.extent + 3) / 4));
      for (std::uint32_t word = 0; word * 4 < access.shape.size; ++word) {
        for_each_local_word(access, [&](auto first, Mask lanes) { words[first + word] |= lanes; });
      }
    }
  }

  // Only in arrays: the rest of local memory holds arguments, which are copied with their padding.
  Mask unwritten_locals(const Access& access, int word) const {
    if (access.step.instruction.array.empty()) return 0;
    const std::vector<Mask>& words = local_words_[access.step.warp.index];
    Mask unwritten = 0;
    for_each_local_word(access, [&](auto first, Mask lanes) {
      unwritten |= first + word < words.size() ? lanes & ~words[first + word] : lanes;
    });
    return unwritten;
  }

 private:
  // Calls `visit` with ranges of bytes that together make up the access.
  template <class Visit>
  static void for_each_range(const Access& access, Visit visit) {
    const Shape& shape = access.shape;
    if (shape.is_dense && access.lanes == shape.lanes) {
      const std::uint32_t first = access.offset(first_lane(access.lanes));
      return visit(first, access.start + shape.extent - first);
    }
    const bool by_groups = shape.form == Shape::Form::runs && !has_holes(access.lanes);
    const Mask lanes = access.lanes & (by_groups ? 0x01010101 : all_lanes);
    const std::uint32_t size = by_groups ? 8 * shape.size : shape.size;
    for (const int lane : LanesOf(lanes & ~access.repeating())) visit(access.offset(lane), size);
  }

  // Whether its lanes have written all that lies between its ends, where that is quick to see.
  bool has_all_locals_in_reach(const Access& access) const {
    const std::vector<Mask>& words = local_words_[access.step.warp.index];
    const std::uint32_t first = access.start / 4;
    const std::uint32_t count = (access.shape.extent + 3) / 4;
    if (count > warp_size || first + count > words.size()) return false;
    Mask lanes = access.lanes;
    for (const Mask writers : std::span(words).subspan(first, count)) lanes &= writers;
    return lanes == access.lanes;
  }

  template <class Visit>
  static void for_each_local_word(const Access& access, Visit visit) {
    if (access.shape.extent <= std::max(access.shape.size, 4U)) {
      return visit(access.start / 4, access.lanes);
    }
    for (const int lane : LanesOf(access.lanes)) visit(access.offset(lane) / 4, lane_bit(lane));
  }

  mutable ByRegion<WrittenBytes> written_;
  std::vector<std::vector<Mask>> local_words_;  // by warp: the lanes that have written each
};

}  // namespace parlabs::gpusim
