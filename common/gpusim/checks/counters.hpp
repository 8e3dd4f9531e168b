// Counts what a launch would cost on a GPU, in all and by source line.
#pragma once

#include <unordered_map>
#include <vector>

#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

// Of the instructions that access global or shared memory.
struct MemoryCounts {
  std::uint64_t instructions = 0;
  std::uint64_t lanes = 0;  // active ones, summed over the instructions
  std::uint64_t words = 0;  // of 4 bytes, summed over the lanes
  std::uint64_t shared_words = 0;
  std::uint64_t atomics = 0;  // summed over the lanes
  std::uint64_t global_atomics = 0;
  std::uint64_t global_load_sectors = 0;
  std::uint64_t global_store_sectors = 0;
  std::uint64_t shared_load_wavefronts = 0;
  std::uint64_t shared_store_wavefronts = 0;
  std::uint64_t global_atomic_sectors = 0;
  std::uint64_t shared_atomic_wavefronts = 0;
  std::uint64_t bank_conflicts = 0;  // the wavefronts that a better layout would save

  double active_lanes() const {
    return instructions == 0 ? 0 : static_cast<double>(lanes) / static_cast<double>(instructions);
  }
  MemoryCounts& operator+=(const MemoryCounts& more);
};

struct Counts {
  std::uint64_t threads = 0;
  std::uint64_t warp_instructions = 0;
  std::uint64_t shuffles = 0;
  std::uint64_t shuffle_lanes = 0;
  std::uint64_t busiest_thread_words = 0;
  std::uint64_t busiest_block_words = 0;   // of global memory
  std::uint64_t busiest_word_atomics = 0;  // likewise
  std::uint64_t bytes_to_host = 0;         // written to managed or pinned memory
  std::vector<MemoryCounts> by_line;       // as Program::lines

  MemoryCounts memory() const;
};

class Counters : public Observer {
 public:
  void launch_began(const Launch& launch) override;
  void block_began(const Block& block) override;
  void block_ended(std::uint64_t warp_instructions) override;
  void accessing(const Access& access) override;
  void met(const Meeting& meeting) override;

  const Counts& counts() const { return counts_; }

 private:
  Counts counts_;
  std::vector<Row> words_by_thread_;
  std::uint64_t block_words_ = 0;
  std::unordered_map<std::uint64_t, std::uint64_t> atomics_by_address_;
};

}  // namespace parlabs::gpusim
