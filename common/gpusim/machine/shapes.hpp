// How the lanes of one access lie in memory, wherever that is.
//
// A kernel uses a few shapes over and over. What depends on the shape alone is worked out once, and
// the machine and its observers then handle a whole warp at a time.
#pragma once

#include <vector>

#include "gpusim/machine/lanes.hpp"

namespace parlabs::gpusim {

struct Shape {
  // What holds for the lanes that take part, in each group of eight.
  enum class Form : std::uint8_t {
    scattered,
    runs,        // each names a whole word, and the next lane's would be the next word
    broadcasts,  // they name the same bytes
  };

  Row offsets{};  // in bytes, from the lowest word; 0 in the lanes that take no part
  Row active{};   // all ones in those that do
  Mask lanes = 0;
  std::uint32_t size = 0;    // of each lane's access
  std::uint64_t number = 0;  // no other shape of this launch has it
  std::uint32_t extent = 0;  // where the last byte ends
  Form form = Form::scattered;
  bool is_dense = false;   // neighbouring lanes take part, and leave no gap between their bytes
  bool has_holes = false;  // some group takes part, but not with all its lanes
  bool overlaps = false;   // its runs may
  Mask repeating = 0;      // lanes that name the same bytes as both their neighbours
  Mask sharing = 0;        // lanes whose next neighbour names later bytes of the same word
  std::array<std::int32_t, 4> groups{};  // the offset that each group's first lane would have

  bool has_group(int group) const { return (lanes >> 8 * group & 0xFF) != 0; }
};

// Remembers the shapes that were seen last.
class Shapes {
 public:
  // `start` is the offset of the lowest word. The shape may change at the next call.
  const Shape& of(const Row& offsets, Mask lanes, std::uint32_t size, std::uint32_t& start);

 private:
  static constexpr int table_bits = 9;

  std::vector<Shape> table_{1 << table_bits};
  std::uint64_t count_ = 0;
};

// A group of eight words, anywhere in memory.
using Eight [[gnu::vector_size(32), gnu::aligned(1), gnu::may_alias]] = std::uint32_t;

inline Eight& eight_at(void* place) {
  return *static_cast<Eight*>(place);
}

// These two take a shape of runs, and the place of its lowest word. They move the words in its
// holes too, which may lie just outside the array.
inline void load_runs(Row& row, char* start, const Shape& shape) {
#pragma GCC unroll 4
  for (int group = 0; group < 4; ++group) {
    eight_at(&row[8 * group]) = eight_at(start + shape.groups[group]);
  }
}

inline void store_runs(Row& row, char* start, const Shape& shape) {
#pragma GCC unroll 4
  for (int group = 0; group < 4; ++group) {
    if (shape.has_group(group)) eight_at(start + shape.groups[group]) = eight_at(&row[8 * group]);
  }
}

}  // namespace parlabs::gpusim
