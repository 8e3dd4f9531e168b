#include "gpusim/machine/memory.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <cerrno>
#include <system_error>

#include "driver/value.hpp"
#include "gpusim/machine/limits.hpp"

namespace parlabs::gpusim {
namespace {

// Addresses only: no memory stands behind them. The margins catch any 32-bit index of a word.
constexpr std::uint64_t reserved_bytes = 96ULL << 30;
constexpr std::uint64_t margin = 17ULL << 30;

Region* nearest_in(std::map<std::uint64_t, Region>& regions, std::uint64_t address) {
  if (regions.empty()) return nullptr;
  const auto after = regions.upper_bound(address);
  if (after == regions.begin()) return &after->second;
  Region& before = std::prev(after)->second;
  const bool after_is_nearer = after != regions.end() && address > before.address + before.size &&
                               after->first - address < address - before.address - before.size;
  return after_is_nearer ? &after->second : &before;
}

}  // namespace

void Region::poison() const {
  std::fill_n(reinterpret_cast<std::uint32_t*>(bytes.data()), size / 4, poison_word);
}

DeviceMemory::DeviceMemory() {
  void* start =
      mmap(nullptr, reserved_bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start == MAP_FAILED) throw std::system_error(errno, std::generic_category(), "mmap");
  reserved_ = reinterpret_cast<std::uint64_t>(start);
  next_ = reserved_ + margin;
}

DeviceMemory::~DeviceMemory() {
  munmap(reinterpret_cast<void*>(reserved_), reserved_bytes);
}

Region* DeviceMemory::allocate(std::uint64_t size, bool host_visible, std::uint64_t gap) {
  if (size > limits::allocation_bytes || next_ > reserved_ + reserved_bytes - margin)
    return nullptr;
  Region region{.address = next_, .size = size, .bytes = Zeroed<char>(size)};
  region.poison();
  if (host_visible) {
    region.host_visible = true;
    region.address = reinterpret_cast<std::uint64_t>(region.bytes.data());
    return &host_regions_.emplace(region.address, std::move(region))->second;
  }
  next_ += (2 * size / gap + 2) * gap;
  return &regions_.emplace(region.address, std::move(region)).first->second;
}

Region* DeviceMemory::nearest(std::uint64_t address) {
  if (is_device_address(address)) return nearest_in(regions_, address);
  // A freed region may lie inside a newer one.
  for (auto after = host_regions_.upper_bound(address); after != host_regions_.begin();) {
    Region& region = (--after)->second;
    if (region.bytes) return address - region.address <= region.size ? &region : nullptr;
  }
  return nullptr;
}

bool DeviceMemory::is_device_address(std::uint64_t address) const {
  return address - reserved_ < reserved_bytes;
}

}  // namespace parlabs::gpusim
