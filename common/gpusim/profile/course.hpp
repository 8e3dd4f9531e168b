// Notes what the warps of one block issue, and lines that up in steps.
#pragma once

#include <functional>
#include <vector>

#include "gpusim/machine/threads.hpp"
#include "gpusim/profile/layout.hpp"

namespace parlabs::gpusim {

class BlockLog {
 public:
  using PlaceOf = std::function<profile::Place(std::uint16_t line)>;

  void begin(const Block& block);
  void add(const Step& step);
  void pass_barrier() { ++phase_; }
  void end_early(profile::Course::End why) { end_ = why; }

  std::uint64_t block() const { return block_; }

  // Fills in the warps, the steps and the end.
  void describe(profile::Course& course, const PlaceOf& place_of) const;

 private:
  struct Issue {
    const Instruction* instruction;
    Mask lanes;
    std::uint32_t phase;  // how many barriers the block has passed
  };
  static constexpr std::size_t most_issues = 1 << 13;  // of a warp

  std::vector<std::vector<Issue>> issues_;  // by warp
  std::uint64_t block_ = 0;
  std::uint32_t phase_ = 0;
  profile::Course::End end_ = profile::Course::End::finished;
};

}  // namespace parlabs::gpusim
