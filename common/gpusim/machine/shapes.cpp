#include "gpusim/machine/shapes.hpp"

#include <algorithm>
#include <limits>

namespace parlabs::gpusim {
namespace {

constexpr Row hash_factors = [] {
  Row factors{};
  std::uint32_t factor = 1;
  for (std::uint32_t& each : factors) each = factor *= 0x2C9277B5;
  return factors;
}();

// This and the next one fill in what follows from the offsets.
void compare_neighbours(Shape& shape) {
  const Row& offsets = shape.offsets;
  const Mask lanes = shape.lanes;
  const std::uint32_t size = shape.size;
  // Each of these masks compares a lane with the next one.
  std::array<std::uint32_t, warp_size + 1> padded{};
  for (int lane = 0; lane < warp_size; ++lane) padded[lane] = offsets[lane];
  const Mask paired = lanes & lanes >> 1;
  const auto pairs_where = [&](auto test) {
    return paired & lanes_where([&](int lane) { return test(offsets[lane], padded[lane + 1]); });
  };
  const Mask equal = pairs_where([](auto own, auto other) { return other == own; });
  const Mask rising = pairs_where([](auto own, auto other) { return other > own; });
  const Mask touching = pairs_where([size](auto own, auto other) { return other == own + size; });
  shape.repeating = equal & equal << 1;
  shape.sharing = rising & pairs_where([](auto own, auto other) { return (own ^ other) < 4; });
  shape.is_dense = std::has_single_bit(lanes & ~touching);
}

void find_form(Shape& shape) {
  const Row& offsets = shape.offsets;
  const Mask lanes = shape.lanes;
  Row firsts;  // of each lane's group: the offset of the first lane that takes part
  Row steps;   // from there, if the words followed each other
  std::array<std::int32_t, 4> skipped{};
  std::int32_t end = std::numeric_limits<std::int32_t>::min();
  shape.overlaps = false;
#pragma GCC unroll 4
  for (int group = 0; group < 4; ++group) {
    const Mask members = lanes >> 8 * group & 0xFF;
    const int first = first_lane(members) % 8;
    shape.groups[group] = offsets[8 * group + first];
    skipped[group] = 4 * first;
    for (int lane = 0; lane < 8; ++lane) {
      firsts[8 * group + lane] = shape.groups[group];
      steps[8 * group + lane] = 4 * lane - skipped[group];
    }
    const std::int32_t begin = shape.groups[group] - skipped[group];
    shape.overlaps |= members != 0 && begin < end;
    end = members != 0 ? begin + 32 : end;
  }
  const auto follows = [&](auto offset) {
    return !any_bits_in(lanes, [&](int lane) { return offsets[lane] ^ offset(lane); });
  };
  if (shape.size == 4 && follows([&](int lane) { return firsts[lane] + steps[lane]; })) {
    shape.form = Shape::Form::runs;
    for (int group = 0; group < 4; ++group) shape.groups[group] -= skipped[group];
  } else {
    const bool broadcasts = follows([&](int lane) { return firsts[lane]; });
    shape.form = broadcasts ? Shape::Form::broadcasts : Shape::Form::scattered;
  }
}

const Shape& look_up(std::unique_ptr<Shape>* table, int bits, std::uint64_t& count,
                     const Shape& outline) {
  const Row& offsets = outline.offsets;
  std::uint32_t hash = outline.lanes + outline.size;
  for (int lane = 0; lane < warp_size; ++lane) hash += offsets[lane] * hash_factors[lane];
  std::unique_ptr<Shape>& place = table[(hash ^ hash >> 15) * 0x9E3779B1 >> (32 - bits)];
  if (place == nullptr) place = std::make_unique<Shape>();
  Shape& shape = *place;
  if (shape.lanes != outline.lanes || shape.size != outline.size ||
      any_bits([&](int lane) { return offsets[lane] ^ shape.offsets[lane]; })) {
    shape = outline;
    shape.number = ++count;
    compare_neighbours(shape);
    find_form(shape);
  }
  return shape;
}

}  // namespace

const Shape& Shapes::of(const Shape& outline) {
  return vectorized<look_up>(table_.data(), table_bits, count_, outline);
}

}  // namespace parlabs::gpusim
