#include "gpusim/checks/counters.hpp"

#include <algorithm>

#include "gpusim/checks/transactions.hpp"

namespace parlabs::gpusim {

MemoryCounts& MemoryCounts::operator+=(const MemoryCounts& more) {
  instructions += more.instructions;
  lanes += more.lanes;
  words += more.words;
  shared_words += more.shared_words;
  atomics += more.atomics;
  global_atomics += more.global_atomics;
  global_load_sectors += more.global_load_sectors;
  global_store_sectors += more.global_store_sectors;
  shared_load_wavefronts += more.shared_load_wavefronts;
  shared_store_wavefronts += more.shared_store_wavefronts;
  global_atomic_sectors += more.global_atomic_sectors;
  shared_atomic_wavefronts += more.shared_atomic_wavefronts;
  bank_conflicts += more.bank_conflicts;
  return *this;
}

MemoryCounts Counts::memory() const {
  MemoryCounts total;
  for (const MemoryCounts& line : by_line) total += line;
  return total;
}

void Counters::launch_began(const Launch& launch) {
  counts_ = {};
  atomics_by_address_ = {};
  counts_.threads = launch.grid.count() * launch.block.count();
  counts_.by_line.resize(launch.module.program.lines.size());
}

void Counters::block_began(const Block& block) {
  words_by_thread_.assign(block.warps.size(), {});
  block_words_ = 0;
}

void Counters::block_ended(std::uint64_t warp_instructions) {
  counts_.warp_instructions += warp_instructions;
  counts_.busiest_block_words = std::max(counts_.busiest_block_words, block_words_);
  std::uint32_t most = 0;
  for (const Row& warp : words_by_thread_) {
    for (const std::uint32_t words : warp) most = std::max(most, words);
  }
  counts_.busiest_thread_words = std::max<std::uint64_t>(counts_.busiest_thread_words, most);
}

void Counters::met(const Meeting& meeting) {
  if (meeting.steps.front().instruction.op != Op::shuffle) return;
  counts_.shuffles += meeting.steps.size();
  counts_.shuffle_lanes += std::popcount(meeting.lanes);
}

void Counters::accessing(const Access& access) {
  const bool is_shared = access.region.space == Space::shared;
  if (!is_shared && access.region.space != Space::global) return;
  const Instruction& instruction = access.step.instruction;
  if (instruction.only_printed) return;
  const bool loads = instruction.op == Op::load;
  const std::uint32_t lanes = std::popcount(access.lanes);
  const std::uint32_t words = (instruction.size + 3) / 4;

  Row& by_thread = words_by_thread_[access.step.warp.index];
  const Mask active = access.lanes;
  for (int lane = 0; lane < warp_size; ++lane) {
    by_thread[lane] += (active & lane_bits[lane]) != 0 ? words : 0;
  }
  if (access.region.host_visible && !loads) counts_.bytes_to_host += lanes * instruction.size;

  MemoryCounts& line = counts_.by_line[instruction.line];
  line.words += lanes * words;
  (is_shared ? line.shared_words : block_words_) += lanes * words;
  if (instruction.issued_size == 0) return;
  line.instructions += access.is_first ? 1 : 0;
  line.lanes += lanes;
  if (instruction.op == Op::atomic) {
    line.atomics += lanes;
    line.shared_atomic_wavefronts += is_shared ? count_atomic_wavefronts(access) : 0;
    line.global_atomic_sectors += is_shared ? 0 : count_atomic_sectors(access);
    line.global_atomics += is_shared ? 0 : lanes;
    for (const int lane : LanesOf(is_shared ? 0 : active)) {
      const std::uint64_t queue =
          ++atomics_by_address_[access.region.address + access.offsets[lane]];
      counts_.busiest_word_atomics = std::max(counts_.busiest_word_atomics, queue);
    }
  } else if (is_shared) {
    const Wavefronts wavefronts = count_wavefronts(access);
    (loads ? line.shared_load_wavefronts : line.shared_store_wavefronts) += wavefronts.needed;
    line.bank_conflicts += wavefronts.needed - wavefronts.least;
  } else {
    (loads ? line.global_load_sectors : line.global_store_sectors) += count_sectors(access);
  }
}

}  // namespace parlabs::gpusim
