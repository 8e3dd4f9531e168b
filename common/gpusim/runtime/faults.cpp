#include "gpusim/runtime/faults.hpp"

namespace parlabs::gpusim {

// A GPU protects pages, so it misses an access that is only a little out of bounds.
void Faults::refused(const BadAccess& access) {
  constexpr std::uint64_t page = 2 << 20;
  const Region* region = access.nearest;
  if (code != cudaSuccess) return;
  if (region == nullptr && is_registered(access.address)) {
    reached_registered = true;
  } else if (region == nullptr ||
             access.address - region->address + page > region->size + 2 * page) {
    code = cudaErrorIllegalAddress;
  } else if (access.address % access.step.instruction.size != 0) {
    code = cudaErrorMisalignedAddress;
  }
}

void Faults::stopped(const Stop& stop) {
  must_end = stop.reason == Stop::Reason::endless || stop.reason == Stop::Reason::unsupported;
  if (code != cudaSuccess) return;
  code = stop.reason == Stop::Reason::assertion ? cudaErrorAssert
         : stop.reason == Stop::Reason::trap    ? cudaErrorLaunchFailure
                                                : cudaErrorIllegalAddress;
}

bool Faults::is_registered(std::uint64_t address, std::uint64_t size) const {
  const auto after = registered.lower_bound(address + size);
  return after != registered.begin() &&
         std::prev(after)->first + std::prev(after)->second > address;
}

}  // namespace parlabs::gpusim
