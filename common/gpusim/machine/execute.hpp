// Runs a launch: its blocks in order, and in each the warps in turn, a whole warp at a time.
#pragma once

#include "gpusim/machine/services.hpp"

namespace parlabs::gpusim {

// A block is taken for endless once it has done this much work. An arithmetic instruction counts
// 1, and the others about as much more as they take longer to simulate.
inline constexpr std::uint64_t default_work_limit = 40'000'000;

// An observer that is shown every instruction of the blocks that it chooses. They run without the
// shortcuts, and so several times as long.
class Follower : public Observer {
 public:
  virtual bool follows() const = 0;            // the block that has just begun
  virtual bool issuing(const Step& step) = 0;  // returns whether it wants the rest of the block
};

// The launch must have a legal shape. False if it was stopped before its end.
bool execute(const Launch& launch, DeviceMemory& memory, Services& services,
             const Observers& observers, std::uint64_t work_limit, Follower* follower);

}  // namespace parlabs::gpusim
