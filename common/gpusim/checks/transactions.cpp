#include "gpusim/checks/transactions.hpp"

#include <algorithm>

namespace parlabs::gpusim {
namespace {

constexpr std::uint32_t sector_bytes = 32;
constexpr std::uint32_t bytes_across_banks = 128;

// The most different elements that these lanes ask of one bank.
int busiest_bank(const Row& offsets, Mask lanes, std::uint32_t size) {
  const int shift = std::countr_zero(size);
  const auto bank_of = [&](int lane) { return offsets[lane] % bytes_across_banks >> shift; };
  // Mostly each bank has one element, so whichever lane names it last names the same.
  Row last;
  for (const int lane : LanesOf(lanes)) last[bank_of(lane)] = offsets[lane];
  std::uint32_t differences = 0;
  for (const int lane : LanesOf(lanes)) differences |= last[bank_of(lane)] ^ offsets[lane];
  if (differences >> shift == 0) return lanes != 0 ? 1 : 0;

  std::array<Mask, 32> served{};  // by bank, one lane for each different element
  int most = 0;
  for (const int lane : LanesOf(lanes)) {
    Mask& others = served[bank_of(lane)];
    int different = 1;
    bool is_new = true;
    for (const int other : LanesOf(others)) {
      is_new &= offsets[other] >> shift != offsets[lane] >> shift;
      ++different;
    }
    if (!is_new) continue;
    others |= lane_bit(lane);
    most = std::max(most, different);
  }
  return most;
}

bool shares_with_partner(const Row& offsets, Mask lanes, int distance) {
  for (const int lane : LanesOf(lanes)) {
    const int partner = lane ^ distance;
    if (has_lane(lanes, partner) && offsets[lane] != offsets[partner]) return false;
  }
  return true;
}

// ptxas turns accesses to all the words of an aligned 8 or 16 bytes into one. Returns the size
// of the access that this one becomes, or 0 if it is absorbed by another.
std::uint32_t merged_size(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  const std::uint32_t first = access.offsets[first_lane(access.lanes)];
  for (const std::uint32_t size : {16U, 8U}) {
    const std::uint32_t position = first % size;
    const std::uint32_t words = ((1U << size / 4) - 1) << (3 - position / 4);
    if (size <= instruction.size || (instruction.neighbours & words) != words) continue;
    const Mask unlike =
        lanes_where([&](int lane) { return access.offsets[lane] % size != position; });
    if ((unlike & access.lanes) == 0) return position == 0 ? size : 0;
  }
  return std::max<std::uint32_t>(instruction.size, 4);
}

}  // namespace

int count_sectors(const Access& access) {
  Row sectors;
  auto* end = sectors.begin();
  for (const int lane : LanesOf(access.lanes)) {
    const std::uint32_t sector = access.offsets[lane] / sector_bytes;
    if (end == sectors.begin() || end[-1] != sector) *end++ = sector;
  }
  if (std::is_sorted(sectors.begin(), end)) return end - sectors.begin();
  std::sort(sectors.begin(), end);
  return std::unique(sectors.begin(), end) - sectors.begin();
}

Wavefronts count_wavefronts(const Access& access) {
  const std::uint32_t size = merged_size(access);
  if (size == 0) return {};
  // Wide accesses are served a half or a quarter of the warp at a time.
  int group = bytes_across_banks / size;
  if (group < warp_size && access.step.instruction.op == Op::load &&
      (shares_with_partner(access.offsets, access.lanes, 1) ||
       shares_with_partner(access.offsets, access.lanes, 2))) {
    group *= 2;
  }
  Wavefronts total;
  for (int first = 0; first < warp_size; first += group) {
    const Mask lanes = access.lanes & (all_lanes >> (warp_size - group) << first);
    total.needed += busiest_bank(access.offsets, lanes, size);
    total.least += lanes != 0 ? 1 : 0;
  }
  return total;
}

}  // namespace parlabs::gpusim
