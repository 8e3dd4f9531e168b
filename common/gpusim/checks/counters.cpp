#include "gpusim/checks/counters.hpp"

#include <algorithm>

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
  remembered_ = {};
  queues_.clear();
  counts_.threads = launch.grid.count() * launch.block.count();
  counts_.by_line.resize(launch.module.program.lines.size());
}

void Counters::block_began(const Block& block) {
  words_.resize(block.warps.size());
  for (Words& words : words_) {
    words.in_all_lanes = 0;
    if (words.differ) words = {};
  }
  block_words_ = 0;
}

void Counters::block_ended(std::uint64_t warp_instructions) {
  counts_.warp_instructions += warp_instructions;
  counts_.busiest_block_words = std::max(counts_.busiest_block_words, block_words_);
  for (const Words& words : words_) {
    const std::uint64_t most =
        words.in_all_lanes + (words.differ ? vectorized<largest>(words.by_lane) : 0);
    counts_.busiest_thread_words = std::max(counts_.busiest_thread_words, most);
  }
}

void Counters::met(const Meeting& meeting) {
  if (meeting.steps.front().instruction.op != Op::shuffle) return;
  counts_.shuffles += meeting.steps.size();
  counts_.shuffle_lanes += std::popcount(meeting.lanes);
}

bool Counters::watches(const Instruction& access, const Region& region) const {
  return !access.only_printed && (region.space == Space::shared || region.space == Space::global);
}

void Counters::accessing(const Access& access) {
  vectorized<count>(*this, access);
}

void Counters::count(Counters& self, const Access& access) {
  const bool is_shared = access.region.space == Space::shared;
  const Instruction& instruction = access.step.instruction;
  const bool loads = instruction.op == Op::load;
  const Mask active = access.lanes;
  const std::uint32_t lanes = std::popcount(active);
  const std::uint32_t words = (instruction.size + 3) / 4;

  Words& by_thread = self.words_[access.step.warp.index];
  if (active == all_lanes) {
    by_thread.in_all_lanes += words;
  } else {
    by_thread.differ = true;
    for (int lane = 0; lane < warp_size; ++lane) {
      by_thread.by_lane[lane] += words & all_if_in(active, lane);
    }
  }
  if (access.region.host_visible && !loads) self.count_writes_for_host(access);

  MemoryCounts& line = self.counts_.by_line[instruction.line];
  line.words += lanes * words;
  (is_shared ? line.shared_words : self.block_words_) += lanes * words;
  if (instruction.issued_size == 0) return;
  line.instructions += access.is_first ? 1 : 0;
  line.lanes += lanes;
  const auto [needed, conflicts] = self.transactions_of(access);
  if (instruction.op == Op::atomic) {
    line.atomics += lanes;
    (is_shared ? line.shared_atomic_wavefronts : line.global_atomic_sectors) += needed;
    if (!is_shared) self.count_global_atomics(access);
  } else if (is_shared) {
    (loads ? line.shared_load_wavefronts : line.shared_store_wavefronts) += needed;
    line.bank_conflicts += conflicts;
  } else {
    (loads ? line.global_load_sectors : line.global_store_sectors) += needed;
  }
}

Transactions Counters::transactions_of(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  const std::uint64_t key = access.shape.number << 24 | access.start % sector_bytes << 19 |
                            instruction.issued_size << 11 | static_cast<int>(instruction.op) << 3 |
                            static_cast<int>(access.region.space);
  Remembered& remembered = remembered_[key * 0x9E3779B97F4A7C15 >> 55];
  if (remembered.key != key) remembered = {key, count_transactions(access)};
  return remembered.transactions;
}

[[gnu::noinline]] void Counters::count_global_atomics(const Access& access) {
  counts_.by_line[access.step.instruction.line].global_atomics += std::popcount(access.lanes);
  Queues& queues = queues_[access.region];
  std::uint32_t longest = 0;
  for (const int lane : LanesOf(access.lanes)) {
    longest = std::max(longest, queues.add(access.offset(lane) / 4));
  }
  counts_.busiest_word_atomics = std::max<std::uint64_t>(counts_.busiest_word_atomics, longest);
}

[[gnu::noinline]] void Counters::count_writes_for_host(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  counts_.bytes_to_host += std::popcount(access.lanes) * instruction.size;
  counts_.signalled_host |= instruction.op == Op::atomic
                                ? static_cast<Atomic>(instruction.mode) == Atomic::exchange
                                : instruction.strength != Strength::plain;
  const Span written{access.start, access.start + access.shape.extent};
  Span& all = counts_.written_for_host.try_emplace(&access.region, written).first->second;
  all = {std::min(all.begin, written.begin), std::max(all.end, written.end)};
}

Counters::Queues::Queues(std::uint64_t bytes) : queues_(std::min<std::uint64_t>(bytes / 4, most)) {}

std::uint32_t Counters::Queues::add(std::uint32_t word) {
  Queue& queue = queues_[word % most];
  if (queue.length == 0) queue.word = word;
  return queue.word == word ? ++queue.length : --queue.length;
}

}  // namespace parlabs::gpusim
