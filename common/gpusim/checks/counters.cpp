#include "gpusim/checks/counters.hpp"

#include <algorithm>
#include <utility>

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
  words_.assign((launch.block.count() + warp_size - 1) / warp_size, {});
  queues_.clear();
  counts_.threads = launch.grid.count() * launch.block.count();
  counts_.by_line.resize(launch.module.program.lines.size());
}

Counts Counters::take() {
  for (Tally& tally : tallies_) {
    if (tally.times != 0) settle(std::exchange(tally, {}));
  }
  return std::move(counts_);
}

void Counters::block_began(const Block& /*block*/) {
  block_words_ = 0;
}

void Counters::block_ended(std::uint64_t warp_instructions) {
  counts_.warp_instructions += warp_instructions;
  counts_.busiest_block_words = std::max(counts_.busiest_block_words, block_words_);
  for (Words& words : words_) {
    counts_.busiest_thread_words =
        std::max<std::uint64_t>(counts_.busiest_thread_words, vectorized<Words::take_most>(words));
  }
}

void Counters::met(const Meeting& meeting) {
  if (meeting.steps.front().instruction.op != Op::shuffle) return;
  counts_.shuffles += meeting.steps.size();
  counts_.shuffle_lanes += std::popcount(meeting.lanes);
}

bool Counters::watches(const Instruction& access, const Region& region) const {
  return is_counted(access, region);
}

void Counters::accessing(const Access& access) {
  vectorized<count>(*this, access);
}

void Counters::count(Counters& self, const Access& access) {
  const Instruction* instruction = &access.step.instruction;
  const bool is_shared = access.region.space == Space::shared;
  const Shape& shape = access.shape;
  const Mask lanes = access.lanes;
  const std::uint64_t layout =
      shape.is_passing() ? 0 : shape.number * sector_bytes + access.start % sector_bytes;
  const std::uint64_t key = layout * 4 + 2 * int{is_shared} + int{access.is_first};
  const std::uint64_t hash = (key << 24) + reinterpret_cast<std::uint64_t>(instruction);
  Tally& tally = self.tallies_[hash * 0x9E3779B97F4A7C15 >> 54];
  if (tally.instruction != instruction || tally.key != key) self.begin_tally(tally, access, key);
  if (tally.segments != 0) {
    tally.needed += count_segments(tally.segments, lanes).needed;
  } else {
    if (tally.latest_lanes != lanes) price(tally, access);
    tally.needed += tally.latest.needed;
    tally.conflicts += tally.latest.conflicts;
  }
  ++tally.times;
  tally.lanes += std::popcount(lanes);

  const std::uint32_t words = (instruction->size + 3) / 4;
  self.words_[access.step.warp.index].add(lanes, words);
  if (is_shared) return;
  self.block_words_ += std::popcount(lanes) * words;
  if (instruction->op == Op::load) return;
  if (instruction->op == Op::atomic) self.count_global_atomics(access);
  if (access.region.host_visible) self.count_writes_for_host(access);
}

[[gnu::noinline]] void Counters::price(Tally& tally, const Access& access) {
  if (access.step.instruction.issued_size == 0) return;
  tally.latest = count_transactions(access);
  if (access.shape.is_passing()) return;
  if (tally.latest_lanes != 0 && !std::exchange(tally.has_sought_segments, true)) {
    tally.segments = find_segments(access);
  }
  tally.latest_lanes = access.lanes;
}

[[gnu::noinline]] void Counters::begin_tally(Tally& tally, const Access& access,
                                             std::uint64_t key) {
  settle(tally);
  tally = {};
  tally.instruction = &access.step.instruction;
  tally.key = key;
  tally.is_shared = access.region.space == Space::shared;
  tally.is_first = access.is_first;
}

void Counters::settle(const Tally& tally) {
  if (tally.times == 0) return;
  const Instruction& instruction = *tally.instruction;
  const bool loads = instruction.op == Op::load;
  const std::uint64_t lanes = tally.lanes;
  const std::uint64_t words = lanes * ((instruction.size + 3) / 4);
  const std::uint64_t needed = tally.needed;
  MemoryCounts& line = counts_.by_line[instruction.line];
  line.words += words;
  if (tally.is_shared) line.shared_words += words;
  if (instruction.issued_size == 0) return;
  line.instructions += tally.is_first ? tally.times : 0;
  line.lanes += lanes;
  if (instruction.op == Op::atomic) {
    line.atomics += lanes;
    line.global_atomics += tally.is_shared ? 0 : lanes;
    (tally.is_shared ? line.shared_atomic_wavefronts : line.global_atomic_sectors) += needed;
  } else if (tally.is_shared) {
    (loads ? line.shared_load_wavefronts : line.shared_store_wavefronts) += needed;
    line.bank_conflicts += tally.conflicts;
  } else {
    (loads ? line.global_load_sectors : line.global_store_sectors) += needed;
  }
}

[[gnu::noinline]] void Counters::count_global_atomics(const Access& access) {
  Queues& queues = queues_[access.region];
  std::uint32_t longest = 0;
  if (access.shape.has_one_address()) {
    longest = queues.add(access.start / 4, std::popcount(access.lanes));
  } else {
    for (const int lane : LanesOf(access.lanes)) {
      longest = std::max(longest, queues.add(access.offset(lane) / 4));
    }
  }
  counts_.busiest_word_atomics = std::max<std::uint64_t>(counts_.busiest_word_atomics, longest);
}

[[gnu::noinline]] void Counters::count_writes_for_host(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  counts_.bytes_to_host += std::popcount(access.lanes) * instruction.size;
  counts_.signalled_host |= instruction.op == Op::atomic
                                ? static_cast<Atomic>(instruction.mode) == Atomic::exchange
                                : instruction.strength != Strength::plain;
  Span written{access.start, access.start + access.shape.extent};
  if (access.lanes != access.shape.lanes) {
    std::swap(written.begin, written.end);
    for (const int lane : LanesOf(access.lanes)) {
      written = {std::min(written.begin, access.offset(lane) & ~3U),
                 std::max(written.end, access.offset(lane) + instruction.size)};
    }
  }
  Span& all = counts_.written_for_host.try_emplace(&access.region, written).first->second;
  all = {std::min(all.begin, written.begin), std::max(all.end, written.end)};
}

std::uint32_t Counters::Words::take_most(Words& self) {
  const std::uint32_t in_all_lanes = std::exchange(self.in_all_lanes_, 0);
  if (self.last_lanes_ == 0) return in_all_lanes;
  self.settle(0);
  const std::uint32_t most = largest(self.by_lane_);
  self.by_lane_.fill(0);
  return in_all_lanes + most;
}

Counters::Queues::Queues(std::uint64_t bytes)
    : queues_(std::min<std::uint64_t>(bytes / 4 + 1, most)) {}

std::uint32_t Counters::Queues::add(std::uint32_t word) {
  Queue& queue = queues_[word % most];
  // Without branches, which the data would decide.
  const std::uint32_t is_free = -std::uint32_t{queue.length == 0};
  const std::uint32_t keeper = queue.word ^ ((queue.word ^ word) & is_free);
  queue = {keeper, queue.length + 2 * std::uint32_t{keeper == word} - 1};
  return queue.length;
}

std::uint32_t Counters::Queues::add(std::uint32_t word, std::uint32_t times) {
  Queue& queue = queues_[word % most];
  std::uint32_t longest = 0;
  for (; times != 0 && queue.word != word; --times) longest = std::max(longest, add(word));
  return std::max(longest, queue.length += times);
}

}  // namespace parlabs::gpusim
