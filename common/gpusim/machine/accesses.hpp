// Runs loads, stores and atomics, in every state space.
#pragma once

#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

// All the memory that a block's threads can address.
class AddressSpace {
 public:
  AddressSpace(DeviceMemory& device, const Block& block, const Region& arguments,
               const Observers& observers);

  void access(const Step& step);
  void load_argument(const Step& step) const;

  // The bytes from a generic address to the end of its region: none if it is in no region.
  std::string_view bytes_from(const Warp& warp, int lane, std::uint64_t address);

 private:
  const Region* nearest(const Warp& warp, std::uint64_t address);

  DeviceMemory& device_;
  const Block& block_;
  const Region& arguments_;
  const Observers& observers_;
  const Region* last_global_ = nullptr;
};

}  // namespace parlabs::gpusim
