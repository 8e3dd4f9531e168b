// Counts what a launch would cost on a GPU, in all and by source line.
#pragma once

#include <map>
#include <utility>
#include <vector>

#include "gpusim/checks/by_region.hpp"
#include "gpusim/checks/transactions.hpp"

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
  // In managed and pinned memory: the offsets between which it wrote.
  std::map<const Region*, Span> written_for_host;
  bool signalled_host = false;  // by a volatile store or an exchange there, which a host may poll

  MemoryCounts memory() const;
};

inline bool is_counted(const Instruction& access, const Region& region) {
  return !access.only_printed && (region.space == Space::shared || region.space == Space::global);
}

class Counters : public Observer {
 public:
  void launch_began(const Launch& launch) override;
  void block_began(const Block& block) override;
  void block_ended(std::uint64_t warp_instructions) override;
  bool watches(const Instruction& access, const Region& region) const override;
  void accessing(const Access& access) override;
  void met(const Meeting& meeting) override;

  // Of the launch that has just ended.
  Counts take();

 private:
  // The words that a warp's threads have accessed.
  class Words {
   public:
    void add(Mask lanes, std::uint32_t words) {
      if (lanes == all_lanes) {
        in_all_lanes_ += words;
        return;
      }
      if (lanes != last_lanes_) settle(lanes);
      in_last_lanes_ += words;
    }
    // Of any one thread. It starts again at 0.
    static std::uint32_t take_most(Words& self);

   private:
    void settle(Mask next_lanes) {
      const std::uint32_t words = std::exchange(in_last_lanes_, 0);
      const Mask lanes = std::exchange(last_lanes_, next_lanes);
      for (int lane = 0; lane < warp_size; ++lane) by_lane_[lane] += words & all_if_in(lanes, lane);
    }

    Row by_lane_{};
    std::uint32_t in_all_lanes_ = 0;
    Mask last_lanes_ = 0;
    std::uint32_t in_last_lanes_ = 0;
  };

  // An instruction's accesses of one shape, or all those of passing shapes. They are added to
  // their line only at the end.
  struct Tally {
    const Instruction* instruction = nullptr;
    std::uint64_t key = 0;
    std::uint64_t times = 0;
    std::uint64_t lanes = 0;
    std::uint64_t needed = 0;
    std::uint64_t conflicts = 0;
    Transactions latest;
    Mask latest_lanes = 0;
    Mask segments = 0;  // of the shape, once it has come with other lanes
    bool has_sought_segments = false;
    bool is_shared = false;
    bool is_first = false;
  };

  // How many atomic operations each word of a region has had. In a large one, words share a place,
  // which the most frequent keeps: the count is then too low, never too high.
  class Queues {
   public:
    explicit Queues(std::uint64_t bytes);
    // Each returns the longest that the queue has been meanwhile.
    std::uint32_t add(std::uint32_t word);
    std::uint32_t add(std::uint32_t word, std::uint32_t times);

   private:
    struct Queue {
      std::uint32_t word;
      std::uint32_t length;
    };
    static constexpr std::uint32_t most = 1 << 16;
    Zeroed<Queue> queues_;
  };

  static void count(Counters& self, const Access& access);
  static void price(Tally& tally, const Access& access);
  void settle(const Tally& tally);
  void begin_tally(Tally& tally, const Access& access, std::uint64_t key);
  void count_global_atomics(const Access& access);
  void count_writes_for_host(const Access& access);

  Counts counts_;
  std::vector<Words> words_;  // by warp
  std::uint64_t block_words_ = 0;
  std::array<Tally, 1024> tallies_;
  ByRegion<Queues> queues_;
};

}  // namespace parlabs::gpusim
