// Follows blocks instruction by instruction, for the views of a page. That is slow, so in a long
// run it follows a sample.
#pragma once

#include <map>
#include <vector>

#include "gpusim/profile/course.hpp"
#include "gpusim/runtime/simulator.hpp"

namespace parlabs::gpusim {

class Profiler : public Follower {
 public:
  void launch_began(const Launch& launch) override;
  void block_began(const Block& block) override;
  void block_ended(std::uint64_t warp_instructions) override;
  void stopped(const Stop& stop) override;
  bool watches(const Instruction& access, const Region& region) const override;
  void accessing(const Access& access) override;
  void passing_barrier(std::span<const Step> /*steps*/) override { log_.pass_barrier(); }
  bool follows() const override { return follows_; }
  bool issuing(const Step& step) override;

  // After each launch that was not refused. Returns whether it is the first of its kernel, or the
  // first to go wrong.
  bool launch_ended(const LaunchReport& report);

  profile::Profile snapshot() const;

 private:
  struct Traffic {
    double needed = 0;
    double spare = 0;
  };
  // Of a line, in the blocks that were followed.
  struct Seen {
    double instructions = 0;
    double lanes = 0;
    Traffic shared{};
    Traffic global{};

    void add(const Seen& more, double times);
  };
  struct Line {
    profile::Place place;
    Seen seen{};  // scaled to their whole launches
    MemoryCounts memory{};
    profile::Access worst_shared{};
    profile::Access worst_global{};
  };
  struct Kernel {
    std::uint64_t most_threads = 0;
    std::uint64_t instructions = 0;
    std::map<std::uint16_t, Line> lines;
  };

  Line& line_of(std::uint16_t line);
  void keep_if_busiest(std::uint64_t warp_instructions);
  void describe_course();

  std::map<const Function*, Kernel> kernels_;
  profile::Profile so_far_;                      // without the lines and the accesses
  std::pair<int, std::uint64_t> course_rank_{};  // how badly its launch ended, and what that cost
  std::uint64_t credit_ = 16'000'000;            // the instructions that it may still follow

  // Of the running launch.
  const Launch* launch_ = nullptr;
  Kernel* kernel_ = nullptr;
  std::vector<Seen> seen_;  // as Program::lines
  std::uint64_t allowance_ = 0;
  std::uint64_t followed_ = 0;
  std::uint64_t followed_blocks_ = 0;
  bool follows_ = false;
  bool is_logged_ = false;  // the running block, or its beginning
  BlockLog log_;
  BlockLog busiest_;
  std::uint64_t busiest_instructions_ = 0;
};

}  // namespace parlabs::gpusim
