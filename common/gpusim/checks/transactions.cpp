#include "gpusim/checks/transactions.hpp"

#include <algorithm>
#include <utility>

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

// Calls `visit` with each address that the lanes name, in rising order, and how many name it.
template <class Visit>
void for_each_target(const Access& access, Visit visit) {
  Row sorted;
  auto* end = sorted.begin();
  for (const int lane : LanesOf(access.lanes)) *end++ = access.offsets[lane];
  std::sort(sorted.begin(), end);
  for (auto* first = sorted.begin(); first != end;) {
    auto* const last = std::upper_bound(first, end, *first);
    visit(*first, static_cast<int>(last - first));
    first = last;
  }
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
  const std::uint32_t size = std::max<std::uint32_t>(access.step.instruction.issued_size, 4);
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

int count_atomic_sectors(const Access& access) {
  int total = 0;
  int passes = 0;
  std::uint32_t sector = 0;
  for_each_target(access, [&](std::uint32_t offset, int lanes) {
    if (std::exchange(sector, offset / sector_bytes) != offset / sector_bytes) passes = 0;
    total += std::max(lanes - passes, 0);
    passes = std::max(passes, lanes);
  });
  return total;
}

int count_atomic_wavefronts(const Access& access) {
  std::array<int, bytes_across_banks / 4> lanes_at{};
  for (const int lane : LanesOf(access.lanes)) {
    ++lanes_at[access.offsets[lane] % bytes_across_banks / 4];
  }
  return std::ranges::max(lanes_at);
}

}  // namespace parlabs::gpusim
