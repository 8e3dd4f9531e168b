#include "gpusim/checks/transactions.hpp"

#include <algorithm>
#include <limits>

namespace parlabs::gpusim {
namespace {

constexpr std::uint32_t bytes_across_banks = 128;

// For each of `lanes`, how many of those before it have the same key, when both are cut to a Unit.
// The narrower that is, the more a vector compares at once.
template <class Unit, class Key>
void rank_as(Mask lanes, Key key, Row& ranks) {
  constexpr int width = 32 / sizeof(Unit);
  std::array<Unit, 2 * warp_size> keys;
  for (int lane = 0; lane < warp_size; ++lane) {
    keys[lane] = std::numeric_limits<Unit>::max();
    keys[warp_size + lane] = key(lane) | ~all_if_in(lanes, lane);
  }
  std::array<Unit, warp_size> counts;
#pragma GCC unroll 8
  for (int first = 0; first < warp_size; first += width) {
    const Unit* own = &keys[warp_size + first];
    std::array<Unit, width> count{};
    // Unrolled in full, it spills what it has loaded.
#pragma GCC unroll 4
    for (int back = 1; back <= first + width; ++back) {
#pragma GCC unroll 1
      for (int lane = 0; lane < width; ++lane) count[lane] += own[lane] == own[lane - back] ? 1 : 0;
    }
    for (int lane = 0; lane < width; ++lane) counts[first + lane] = count[lane];
  }
  for (int lane = 0; lane < warp_size; ++lane) ranks[lane] = counts[lane] & all_if_in(lanes, lane);
}

// The same, exactly, for keys below `limit`, which is below 2^31. Returns the lanes of rank 0.
template <class Key>
Mask rank(Mask lanes, std::uint32_t limit, Key key, Row& ranks) {
  rank_as<std::uint16_t>(lanes, key, ranks);
  const Mask repeated = nonzero_lanes(ranks);
  if (repeated == 0 || limit <= 0xFFFF) return lanes & ~repeated;
  rank_as<std::uint32_t>(lanes, key, ranks);
  return lanes & ~nonzero_lanes(ranks);
}

// One lane for each different key.
template <class Key>
Mask different(Mask lanes, std::uint32_t limit, Key key) {
  Row ranks;
  return rank(lanes, limit, key, ranks);
}

// How many lanes the busiest bank has beyond its first.
template <class Bank>
std::uint32_t longest_queue(Mask lanes, Bank bank) {
  Row ranks;
  rank_as<std::uint8_t>(lanes, bank, ranks);
  return largest(ranks);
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

// Wide accesses are served a half or a quarter of the warp at a time.
int lanes_served_together(const Instruction& instruction, const Row& offsets, Mask active) {
  const int group = bytes_across_banks / std::max<std::uint32_t>(instruction.issued_size, 4);
  const bool is_paired =
      group < warp_size && instruction.op == Op::load &&
      (shares_with_partner(offsets, active, 1) || shares_with_partner(offsets, active, 2));
  return is_paired ? 2 * group : group;
}

Transactions count_wavefronts(const Instruction& instruction, const Row& offsets,
                              std::uint32_t limit, Mask active) {
  const int shift = std::countr_zero(std::max<std::uint32_t>(instruction.issued_size, 4));
  const int group = lanes_served_together(instruction, offsets, active);
  Transactions total;
  for (int first = 0; first < warp_size; first += group) {
    const Mask lanes = active & (all_lanes >> (warp_size - group) << first);
    if (lanes == 0) continue;
    const auto bank = [&](int lane) { return offsets[lane] % bytes_across_banks >> shift; };
    const auto element = [&](int lane) { return offsets[lane] >> shift; };
    const std::uint32_t conflicts = count_small(lanes, bank) == std::popcount(lanes)
                                        ? 0
                                        : longest_queue(different(lanes, limit, element), bank);
    total.needed += 1 + conflicts;
    total.conflicts += conflicts;
  }
  return total;
}

// Of up to four lanes, as at the end of a loop that the data decides.
Transactions count_few_sectors(const Access& access) {
  std::array<std::uint32_t, 4> sectors;
  Mask lanes = access.lanes;
#pragma GCC unroll 4
  for (std::uint32_t& sector : sectors) {
    sector = access.offset(first_lane(lanes | lane_bit(last_lane(access.lanes)))) / sector_bytes;
    lanes &= lanes - 1;
  }
  const auto [a, b, c, d] = sectors;
  return {static_cast<std::uint16_t>(1 + int{b != a} + (int{c != a} & int{c != b}) +
                                     (int{d != a} & int{d != b} & int{d != c}))};
}

Transactions count(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  const Mask lanes = access.lanes;
  if (access.region.space != Space::shared && instruction.op != Op::atomic &&
      std::popcount(lanes) <= 4) {
    return count_few_sectors(access);
  }
  Row offsets;
  const std::uint32_t start = access.start % bytes_across_banks;
  for (int lane = 0; lane < warp_size; ++lane) offsets[lane] = start + access.shape.offsets[lane];
  const std::uint32_t limit = start + access.shape.extent;
  const auto without_conflicts = [](int needed) {
    return Transactions{static_cast<std::uint16_t>(needed)};
  };
  if (access.region.space == Space::shared) {
    if (instruction.op != Op::atomic) return count_wavefronts(instruction, offsets, limit, lanes);
    return without_conflicts(
        1 + longest_queue(lanes, [&](int lane) { return offsets[lane] % bytes_across_banks / 4; }));
  }
  const auto sector = [&](int lane) { return offsets[lane] / sector_bytes; };
  const std::uint32_t sectors = limit / sector_bytes + 1;
  const int touched = access.shape.extent <= 31 * sector_bytes
                          ? count_small(lanes, sector)
                          : std::popcount(different(lanes, sectors, sector));
  if (instruction.op != Op::atomic || touched == std::popcount(lanes)) {
    return without_conflicts(touched);
  }
  Row turns;
  if (rank(
          lanes, limit / 2, [&](int lane) { return offsets[lane] / 2; }, turns) == lanes) {
    return without_conflicts(touched);
  }
  return without_conflicts(
      std::popcount(different(lanes, (1 + largest(turns)) * sectors,
                              [&](int lane) { return turns[lane] * sectors + sector(lane); })));
}

}  // namespace

Transactions count_transactions(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  const Shape& shape = access.shape;
  if (instruction.op == Op::atomic) {
    if (shape.has_one_address()) return {static_cast<std::uint16_t>(std::popcount(access.lanes))};
  } else if (access.region.space == Space::shared
                 ? instruction.issued_size <= 4 && shape.extent <= bytes_across_banks
                 : shape.has_one_address()) {
    return {1};
  }
  return vectorized<count>(access);
}

std::array<std::uint8_t, warp_size> serving_wavefronts(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  const bool is_atomic = instruction.op == Op::atomic;
  const std::uint32_t size = is_atomic ? 4 : std::max<std::uint32_t>(instruction.issued_size, 4);
  Row offsets;
  for (int lane = 0; lane < warp_size; ++lane) offsets[lane] = access.offset(lane);
  const int group =
      is_atomic ? warp_size : lanes_served_together(instruction, offsets, access.lanes);
  std::array<std::uint8_t, warp_size> wavefronts{};
  for (int first = 0, earlier = 0; first < warp_size; first += group) {
    std::array<std::vector<std::uint32_t>, warp_size> queues;  // of elements, by their first bank
    const int base = earlier;
    for (const int lane : LanesOf(access.lanes & (all_lanes >> (warp_size - group) << first))) {
      std::vector<std::uint32_t>& queue = queues[offsets[lane] % bytes_across_banks / size];
      const std::uint32_t element = offsets[lane] / size;
      const auto turn =
          is_atomic ? std::ssize(queue) : std::ranges::find(queue, element) - queue.begin();
      if (turn == std::ssize(queue)) queue.push_back(element);
      wavefronts[lane] = base + turn;
      earlier = std::max(earlier, wavefronts[lane] + 1);
    }
  }
  return wavefronts;
}

Mask find_segments(const Access& access) {
  const Shape& shape = access.shape;
  const Mask last = lane_bit(warp_size - 1);
  if (access.region.space == Space::shared) {
    const Access whole{access.step, access.region, shape.lanes, shape, access.start, true};
    return count_transactions(whole).needed == 1 ? last : 0;
  }
  const bool is_atomic = access.step.instruction.op == Op::atomic;
  Mask segments = last;
  int before = first_lane(shape.lanes);
  for (const int lane : LanesOf(shape.lanes & (shape.lanes - 1))) {
    if (access.offset(lane) < access.offset(before) + (is_atomic ? 1 : 0)) return 0;
    if (access.offset(lane) / sector_bytes != access.offset(before) / sector_bytes) {
      segments |= lane_bit(before);
    }
    before = lane;
  }
  return segments;
}

}  // namespace parlabs::gpusim
