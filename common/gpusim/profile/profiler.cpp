#include "gpusim/profile/profiler.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <tuple>

namespace parlabs::gpusim {
namespace {

// A launch is followed if so much credit is left. A kernel gets it anew when its launches double.
constexpr std::uint64_t least_credit = 1'000'000;
constexpr std::uint64_t instructions_for_one_credit = 64;

std::uint64_t sectors_of(const MemoryCounts& counts) {
  return counts.global_load_sectors + counts.global_store_sectors + counts.global_atomic_sectors;
}

std::uint64_t wavefronts_of(const MemoryCounts& counts) {
  return counts.shared_load_wavefronts + counts.shared_store_wavefronts +
         counts.shared_atomic_wavefronts;
}

// The transactions that another layout, or atomic operations on different words, would save.
std::uint32_t spare_of(const Access& access, Transactions transactions) {
  const Instruction& instruction = access.step.instruction;
  const std::uint32_t needed = transactions.needed;
  if (access.region.space == Space::shared) {
    return instruction.op == Op::atomic ? needed - 1 : transactions.conflicts;
  }
  const std::uint32_t bytes = std::popcount(access.lanes) * instruction.size;
  return needed - std::min(needed, (bytes + sector_bytes - 1) / sector_bytes);
}

profile::Access described(const Access& access) {
  using Verb = profile::Access::Verb;
  const Instruction& instruction = access.step.instruction;
  profile::Access result{region_name(access.region),
                         {.verb = instruction.op == Op::load    ? Verb::load
                                  : instruction.op == Op::store ? Verb::store
                                                                : Verb::atomic,
                          .warp = static_cast<std::uint32_t>(access.step.warp.index),
                          .size = instruction.issued_size,
                          .lanes = access.lanes}};
  for (const int lane : LanesOf(access.lanes)) {
    result.facts.offsets[lane] = access.offset(lane) & -std::uint32_t{instruction.issued_size};
  }
  if (access.region.space == Space::shared) result.facts.wavefronts = serving_wavefronts(access);
  return result;
}

// The worst access of the line that has most to spare, or else of the one that needs most.
class Worst {
 public:
  void offer(const profile::Access& access, double spare, double needed) {
    if (access.facts.lanes == 0 || std::pair(spare, needed) <= rank_) return;
    rank_ = {spare, needed};
    access_ = access;
  }
  const profile::Access& access() const { return access_; }

 private:
  std::pair<double, double> rank_{};
  profile::Access access_;
};

}  // namespace

void Profiler::Seen::add(const Seen& more, double times) {
  instructions += times * more.instructions;
  lanes += times * more.lanes;
  shared = {shared.needed + times * more.shared.needed, shared.spare + times * more.shared.spare};
  global = {global.needed + times * more.global.needed, global.spare + times * more.global.spare};
}

void Profiler::launch_began(const Launch& launch) {
  launch_ = &launch;
  kernel_ = &kernels_[&launch.kernel];
  const std::uint64_t threads = launch.grid.count() * launch.block.count();
  if (threads >= 2 * kernel_->most_threads) {
    kernel_->most_threads = threads;
    credit_ = std::max(credit_, least_credit);
  }
  allowance_ = credit_ >= least_credit ? credit_ : 0;
  seen_.assign(launch.module.program.lines.size(), {});
  followed_ = followed_blocks_ = busiest_instructions_ = 0;
}

// It aims at half the allowance. Multiples of the golden ratio spread evenly over any grid.
void Profiler::block_began(const Block& block) {
  const double draw = std::fmod(static_cast<double>(block.index) * std::numbers::phi, 1);
  const double all_blocks = static_cast<double>(launch_->grid.count()) *
                            static_cast<double>(followed_) /
                            static_cast<double>(std::max<std::uint64_t>(followed_blocks_, 1));
  is_logged_ = follows_ =
      followed_ < allowance_ && draw * all_blocks < static_cast<double>(allowance_) / 2;
  if (!follows_) return;
  ++followed_blocks_;
  log_.begin(block);
}

bool Profiler::issuing(const Step& step) {
  log_.add(step);
  if (!step.instruction.counted) return true;
  Seen& seen = seen_[step.instruction.line];
  ++seen.instructions;
  seen.lanes += std::popcount(step.lanes);
  follows_ = ++followed_ < allowance_;
  if (!follows_) log_.end_early(profile::Course::End::cut);
  return follows_;
}

bool Profiler::watches(const Instruction& access, const Region& region) const {
  return allowance_ != 0 && access.issued_size != 0 && is_counted(access, region);
}

void Profiler::accessing(const Access& access) {
  if (!follows_) return;
  const std::uint16_t number = access.step.instruction.line;
  const bool is_shared = access.region.space == Space::shared;
  const Transactions transactions = count_transactions(access);
  const std::uint32_t needed = transactions.needed;
  const std::uint32_t spare = spare_of(access, transactions);
  Traffic& traffic = is_shared ? seen_[number].shared : seen_[number].global;
  traffic.needed += needed;
  traffic.spare += spare;
  Line& line = line_of(number);
  profile::Access& worst = is_shared ? line.worst_shared : line.worst_global;
  if (std::tuple(spare, needed, std::popcount(access.lanes)) <=
      std::tuple(worst.facts.spare, worst.facts.needed, std::popcount(worst.facts.lanes))) {
    return;
  }
  worst = described(access);
  worst.facts.place = line.place;
  worst.facts.needed = needed;
  worst.facts.spare = spare;
}

void Profiler::block_ended(std::uint64_t warp_instructions) {
  keep_if_busiest(warp_instructions);
}

void Profiler::stopped(const Stop& /*stop*/) {
  log_.end_early(profile::Course::End::stopped);
  keep_if_busiest(std::numeric_limits<std::uint64_t>::max());
}

void Profiler::keep_if_busiest(std::uint64_t warp_instructions) {
  if (!std::exchange(is_logged_, false) || warp_instructions <= busiest_instructions_) return;
  busiest_instructions_ = warp_instructions;
  std::swap(log_, busiest_);
}

bool Profiler::launch_ended(const LaunchReport& report) {
  const Counts& counts = report.counts;
  // The counters leave out a block that has stopped.
  const std::uint64_t instructions = std::max(counts.warp_instructions, followed_);
  bool is_news = kernel_->instructions == 0;
  ++so_far_.launches;
  so_far_.instructions += instructions;
  so_far_.followed += followed_;
  kernel_->instructions += instructions;
  credit_ += instructions / instructions_for_one_credit - followed_;
  for (std::size_t number = 0; number < seen_.size(); ++number) {
    if (counts.by_line[number].words != 0) line_of(number).memory += counts.by_line[number];
    if (seen_[number].instructions == 0) continue;
    line_of(number).seen.add(seen_[number],
                             static_cast<double>(instructions) / static_cast<double>(followed_));
  }

  const bool has_error =
      std::ranges::count(report.findings, Severity::error, &Finding::severity) > 0;
  const MemoryCounts memory = counts.memory();
  const std::pair rank(report.ending == LaunchReport::Ending::stopped ? 2 : int{has_error},
                       instructions + sectors_of(memory) + wavefronts_of(memory));
  if (busiest_instructions_ != 0 && rank > course_rank_) {
    is_news |= rank.first > course_rank_.first;
    course_rank_ = rank;
    describe_course();
  }
  return is_news;
}

void Profiler::describe_course() {
  profile::Course& course = so_far_.course;
  course.kernel = source_name(launch_->kernel.name);
  course.block = coordinates(launch_->grid, busiest_.block());
  course.launch = so_far_.launches;
  busiest_.describe(course, [this](std::uint16_t line) { return line_of(line).place; });
}

Profiler::Line& Profiler::line_of(std::uint16_t number) {
  const auto [found, is_new] = kernel_->lines.try_emplace(number);
  if (is_new) {
    const SourceLine& line = launch_->module.program.lines[number];
    std::vector<std::string>& files = so_far_.files;
    const auto file =
        static_cast<std::uint32_t>(std::ranges::find(files, line.file) - files.begin());
    if (file == files.size()) files.push_back(line.file);
    found->second.place = {file, line.number};
  }
  return found->second;
}

profile::Profile Profiler::snapshot() const {
  profile::Profile result = so_far_;
  const auto spare_share = [](Traffic seen) { return seen.spare / std::max(seen.needed, 1.0); };
  Worst shared;
  Worst global;
  for (const auto& [function, kernel] : kernels_) {
    double seen_in_all = 0;
    for (const auto& [number, line] : kernel.lines) seen_in_all += line.seen.instructions;
    const double scale = static_cast<double>(kernel.instructions) / std::max(seen_in_all, 1.0);
    for (const auto& [number, line] : kernel.lines) {
      const auto sectors = static_cast<double>(sectors_of(line.memory));
      const auto wavefronts = static_cast<double>(wavefronts_of(line.memory));
      const profile::Line& total = result.lines.emplace_back(
          profile::Line{.place = line.place,
                        .instructions = scale * line.seen.instructions,
                        .lanes = scale * line.seen.lanes,
                        .sectors = sectors,
                        .spare_sectors = sectors * spare_share(line.seen.global),
                        .wavefronts = wavefronts,
                        .spare_wavefronts = wavefronts * spare_share(line.seen.shared)});
      shared.offer(line.worst_shared, total.spare_wavefronts, total.wavefronts);
      global.offer(line.worst_global, total.spare_sectors, total.sectors);
    }
  }
  result.worst_shared = shared.access();
  result.worst_global = global.access();
  return result;
}

}  // namespace parlabs::gpusim
