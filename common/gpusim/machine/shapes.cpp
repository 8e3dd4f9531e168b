#include "gpusim/machine/shapes.hpp"

#include <algorithm>

namespace parlabs::gpusim {
namespace {

constexpr Row hash_factors = [] {
  Row factors{};
  std::uint32_t factor = 1;
  for (std::uint32_t& each : factors) each = factor *= 0x2C9277B5;
  return factors;
}();

// Fills in all that follows from the offsets, the lanes and the size.
void describe(Shape& shape) {
  const Row& offsets = shape.offsets;
  const Mask lanes = shape.lanes;
  const std::uint32_t size = shape.size;
  shape.extent = largest(offsets) + size;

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
  shape.rises = std::has_single_bit(lanes & ~rising);
  shape.is_dense = std::has_single_bit(lanes & ~touching);

  bool runs = size == 4;
  bool broadcasts = true;
  for (int group = 0; group < 4; ++group) {
    const Mask members = lanes & 0xFFU << 8 * group;
    shape.groups[group] = members != 0 ? offsets[first_lane(members)] : 0;
    if (members == 0) continue;
    runs &= (touching >> 8 * group & 0x7F) == 0x7F;
    broadcasts &= std::has_single_bit(members & ~(equal & 0x7F7F7F7F));
  }
  using Form = Shape::Form;
  shape.form = runs ? Form::runs : broadcasts ? Form::broadcasts : Form::scattered;
}

const Shape& look_up(Shape* table, int bits, std::uint64_t& count, const Row& offsets, Mask lanes,
                     std::uint32_t size, std::uint32_t& start) {
  std::uint32_t lowest = ~0U;
  for (int lane = 0; lane < warp_size; ++lane) {
    lowest = std::min(lowest, offsets[lane] | ~all_if_in(lanes, lane));
  }
  lowest &= ~3U;
  Row relative;
  std::uint32_t hash = lanes + size;
  for (int lane = 0; lane < warp_size; ++lane) {
    relative[lane] = (offsets[lane] - lowest) & all_if_in(lanes, lane);
    hash += relative[lane] * hash_factors[lane];
  }
  start = lowest;
  Shape& shape = table[(hash ^ hash >> 15) * 0x9E3779B1 >> (32 - bits)];
  if (shape.lanes != lanes || shape.size != size ||
      any_bits([&](int lane) { return relative[lane] ^ shape.offsets[lane]; })) {
    assign(shape.offsets, relative, all_lanes);
    shape.lanes = lanes;
    shape.size = size;
    shape.number = ++count;
    describe(shape);
  }
  return shape;
}

}  // namespace

const Shape& Shapes::of(const Row& offsets, Mask lanes, std::uint32_t size, std::uint32_t& start) {
  return vectorized<look_up>(table_.data(), table_bits, count_, offsets, lanes, size, start);
}

}  // namespace parlabs::gpusim
