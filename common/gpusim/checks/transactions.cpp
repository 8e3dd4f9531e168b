#include "gpusim/checks/transactions.hpp"

#include <algorithm>

namespace parlabs::gpusim {
namespace {

constexpr std::uint32_t bytes_across_banks = 128;

// For each of `lanes`, how many of those before it have the same key. Keys are below 2^31.
template <class Key>
Row ranks(Mask lanes, Key key) {
  std::array<std::uint32_t, 2 * warp_size> keys;
  for (int lane = 0; lane < warp_size; ++lane) {
    keys[lane] = ~0U;
    keys[warp_size + lane] = key(lane) | ~all_if_in(lanes, lane);
  }
  Row found;
  for (int lane = 0; lane < warp_size; ++lane) {
    std::uint32_t rank = 0;
#pragma GCC unroll 31
    for (int back = 1; back < warp_size; ++back) {
      rank += std::uint32_t{keys[warp_size + lane - back] == keys[warp_size + lane]};
    }
    found[lane] = rank & all_if_in(lanes, lane);
  }
  return found;
}

// One lane for each different key.
template <class Key>
Mask different(Mask lanes, Key key) {
  return lanes & ~nonzero_lanes(ranks(lanes, key));
}

// How many different keys there are, all below 32.
template <class Key>
int count_small(Mask lanes, Key key) {
  std::uint32_t seen = 0;
  for (int lane = 0; lane < warp_size; ++lane)
    seen |= 1U << key(lane) % 32 & all_if_in(lanes, lane);
  return std::popcount(seen);
}

bool shares_with_partner(const Row& offsets, Mask lanes, int distance) {
  for (const int lane : LanesOf(lanes)) {
    const int partner = lane ^ distance;
    if (has_lane(lanes, partner) && offsets[lane] != offsets[partner]) return false;
  }
  return true;
}

Transactions count_wavefronts(const Instruction& instruction, const Row& offsets, Mask active) {
  const std::uint32_t size = std::max<std::uint32_t>(instruction.issued_size, 4);
  const int shift = std::countr_zero(size);
  // Wide accesses are served a half or a quarter of the warp at a time.
  int group = bytes_across_banks / size;
  if (group < warp_size && instruction.op == Op::load &&
      (shares_with_partner(offsets, active, 1) || shares_with_partner(offsets, active, 2))) {
    group *= 2;
  }
  Transactions total;
  for (int first = 0; first < warp_size; first += group) {
    const Mask lanes = active & (all_lanes >> (warp_size - group) << first);
    if (lanes == 0) continue;
    const auto bank = [&](int lane) { return offsets[lane] % bytes_across_banks >> shift; };
    const auto element = [&](int lane) { return offsets[lane] >> shift; };
    const std::uint32_t conflicts = count_small(lanes, bank) == std::popcount(lanes)
                                        ? 0
                                        : largest(ranks(different(lanes, element), bank));
    total.needed += 1 + conflicts;
    total.conflicts += conflicts;
  }
  return total;
}

Transactions count(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  const Mask lanes = access.lanes;
  Row offsets;
  for (int lane = 0; lane < warp_size; ++lane) offsets[lane] = access.offset(lane);
  const auto without_conflicts = [](int needed) {
    return Transactions{static_cast<std::uint16_t>(needed)};
  };
  if (access.region.space == Space::shared) {
    if (instruction.op != Op::atomic) return count_wavefronts(instruction, offsets, lanes);
    return without_conflicts(1 + largest(ranks(lanes, [&](int lane) {
                               return offsets[lane] % bytes_across_banks / 4;
                             })));
  }
  if (instruction.op != Op::atomic && access.shape.extent <= 31 * sector_bytes) {
    return without_conflicts(
        count_small(lanes, [&](int lane) { return offsets[lane] / sector_bytes; }));
  }
  Row turns{};
  if (instruction.op == Op::atomic) turns = ranks(lanes, [&](int lane) { return offsets[lane]; });
  return without_conflicts(std::popcount(different(
      lanes, [&](int lane) { return offsets[lane] / sector_bytes * warp_size + turns[lane]; })));
}

}  // namespace

Transactions count_transactions(const Access& access) {
  return vectorized<count>(access);
}

}  // namespace parlabs::gpusim
