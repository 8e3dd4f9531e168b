// How the lanes of one access lie in memory, wherever that is.
//
// A kernel uses a few shapes over and over. What depends on the shape alone is worked out once, and
// the machine and its observers then handle a whole warp at a time. Where the data decides the
// lanes, an access has only some of its shape's. Where it decides the addresses, a shape never
// comes back. Such a passing shape is only outlined: it may claim less order than it has.
#pragma once

#include <array>
#include <memory>

#include "gpusim/machine/lanes.hpp"
#include "gpusim/machine/memory.hpp"

namespace parlabs::gpusim {

// Whether any of `lanes` is in this group of eight.
constexpr bool has_group(Mask lanes, int group) {
  return (lanes >> 8 * group & 0xFF) != 0;
}

// Whether some group takes part, but not with all its lanes.
constexpr bool has_holes(Mask lanes) {
  return ((lanes ^ lanes >> 1) & 0x7F7F7F7F) != 0;
}

// Each lane's offset in a region is origin + (key << shift).
struct Places {
  const Row& keys;
  int shift = 0;
  std::uint64_t origin = 0;
};

struct Shape {
  // What holds for the lanes that take part, in each group of eight.
  enum class Form : std::uint8_t {
    scattered,
    runs,        // each names a whole word, and the next lane's would be the next word
    broadcasts,  // they name the same bytes
  };

  Row offsets{};  // in bytes, from the lowest word; 0 in the lanes that take no part
  Mask lanes = 0;
  std::uint32_t size = 0;    // of each lane's access
  std::uint64_t number = 0;  // no other shape of this launch has it; 0 for a passing one
  std::uint32_t extent = 0;  // where the last byte ends
  Form form = Form::scattered;
  bool is_dense = false;  // neighbouring lanes take part, and leave no gap between their bytes
  bool overlaps = false;  // its runs may
  Mask repeating = 0;     // lanes that name the same bytes as both their neighbours
  Mask sharing = 0;       // lanes whose next neighbour names later bytes of the same word
  std::array<std::int32_t, 4> groups{};  // the offset that each group's first lane would have

  bool is_passing() const { return number == 0; }
  bool has_one_address() const { return extent == size; }

  // Makes it a passing shape, and sets `start` to the offset of the lowest word. False unless each
  // lane's access is aligned and inside the region.
  bool outline(Places places, Mask taking_part, std::uint32_t bytes, const Region& region,
               std::uint32_t& start) {
    const Row& keys = places.keys;
    const int shift = places.shift;
    std::uint32_t least = ~0U;
    std::uint32_t most = 0;
    for (int lane = 0; lane < warp_size; ++lane) {
      least = std::min(least, keys[lane] | ~all_if_in(taking_part, lane));
      most = std::max(most, keys[lane] & all_if_in(taking_part, lane));
    }
    const std::uint64_t lowest = places.origin + (std::uint64_t{least} << shift);
    const std::uint64_t length = (std::uint64_t{most - least} << shift) + bytes;
    const std::uint32_t byte = lowest % 4;
    Row found;
    for (int lane = 0; lane < warp_size; ++lane) {
      found[lane] = (((keys[lane] - least) << shift) + byte) & all_if_in(taking_part, lane);
    }
    assign(offsets, found, all_lanes);
    lanes = taking_part;
    size = bytes;
    extent = length + byte;
    form = most == least && byte == 0 ? Form::broadcasts : Form::scattered;
    start = lowest - byte;
    return region.holds(region.address + lowest, length) && (lowest & (bytes - 1)) == 0 &&
           (1U << shift >= bytes || !any_bits([&](int lane) { return found[lane] & (bytes - 1); }));
  }
};

// All lanes name a word, and the next lane the next word.
inline constexpr Shape whole_line = [] {
  Shape shape{.lanes = all_lanes,
              .size = 4,
              .extent = 4 * warp_size,
              .form = Shape::Form::runs,
              .is_dense = true,
              .groups = {0, 32, 64, 96}};
  for (int lane = 0; lane < warp_size; ++lane) shape.offsets[lane] = 4 * lane;
  return shape;
}();

// Remembers the shapes that were seen last.
class Shapes {
 public:
  // Describes it in full. The result may change at the next call.
  const Shape& of(const Shape& outline);

  // How many it has had to describe.
  std::uint64_t count() const { return count_; }

 private:
  static constexpr int table_bits = 9;

  std::array<std::unique_ptr<Shape>, 1 << table_bits> table_;  // most launches need a few
  std::uint64_t count_ = 0;
};

// A group of eight words, anywhere in memory.
using Eight [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = std::uint32_t;

inline Eight& eight_at(void* place) {
  return *static_cast<Eight*>(place);
}

// These take a shape of runs, and the place of its lowest word. They read the words in its holes
// too, which may lie just outside the array.
inline void load_runs(Row& row, char* start, const Shape& shape) {
#pragma GCC unroll 4
  for (int group = 0; group < 4; ++group) {
    eight_at(&row[8 * group]) = eight_at(start + shape.groups[group]);
  }
}

// It writes back what it has read in the holes, so with any of those the runs must not overlap.
inline void store_runs(const Row& row, char* start, const Shape& shape, Mask lanes) {
  Row words;
  if (has_holes(lanes)) {
    load_runs(words, start, shape);
    assign(words, row, lanes);
  } else {
    assign(words, row, all_lanes);
  }
  const std::array<std::int32_t, 4> groups = shape.groups;
  Row nowhere;  // a choice of address is faster than a branch that the data decides
#pragma GCC unroll 4
  for (int group = 0; group < 4; ++group) {
    void* place = has_group(lanes, group) ? static_cast<void*>(start + groups[group]) : &nowhere;
    eight_at(place) = eight_at(&words[8 * group]);
  }
}

// Words that lie far apart can arrive side by side, and while other work is done.
inline void prefetch_scattered(const char* start, const Shape& shape, Mask lanes) {
  constexpr std::uint32_t cached_bytes = 1 << 16;
  if (shape.form != Shape::Form::scattered || shape.extent <= cached_bytes) return;
  if (lanes != all_lanes) {
    for (const int lane : LanesOf(lanes)) __builtin_prefetch(start + shape.offsets[lane]);
    return;
  }
#pragma GCC unroll 32
  for (const std::uint32_t offset : shape.offsets) __builtin_prefetch(start + offset);
}

// For the warps that come later. The CPU's own prefetching loses track of so many slow streams.
inline void prefetch_after_runs(const char* start, const Shape& shape) {
  constexpr int ahead = 512;
  __builtin_prefetch(start + shape.groups[0] + ahead);
  __builtin_prefetch(start + shape.groups[2] + ahead);
}

}  // namespace parlabs::gpusim
