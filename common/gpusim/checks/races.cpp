// Finds two accesses to the same bytes, one of them a write, that nothing puts in order.
//
// Each access is compared with the stamps of its words, and leaves its own. That is not needed
// where the code proves that all accesses are reads, or that all are atomic: in some of a kernel's
// arrays, and between some barriers. Nor is it where a block repeats what an earlier one did in
// shared memory.
#include <cstring>
#include <utility>

#include "gpusim/checks/by_region.hpp"
#include "gpusim/checks/checkers.hpp"
#include "gpusim/checks/ordering.hpp"
#include "gpusim/checks/phases.hpp"
#include "gpusim/checks/shadow.hpp"

namespace parlabs::gpusim {
namespace {

// Three stamps a word find every race among whole words that barriers alone order. For parts of
// words, flags and parts of warps, this many more are kept in each launch.
constexpr int most_displaced = 1 << 14;

constexpr bool conflict(Touch a, Touch b) {
  const Touch low = std::min(a, b);
  const Touch high = std::max(a, b);
  if (high == Touch::volatile_write && low == Touch::atomic_read) return false;
  if (((bit_of(a) | bit_of(b)) & plain_writes) != 0) return true;
  // For a volatile read, only inside a warp: a fence does not save lanes that count on lockstep.
  return (low <= Touch::volatile_read && high == Touch::signal) ||
         (low == Touch::read && high == Touch::atomic);
}

constexpr std::array<Touches, 8> conflicts_of = [] {
  std::array<Touches, 8> all{};
  for (int a = 0; a < 8; ++a) {
    for (int b = 0; b < 8; ++b) all[a] |= conflict(Touch(a), Touch(b)) ? 1U << b : 0;
  }
  return all;
}();

// For each mask of eight lanes, a byte of ones for each lane in it.
constexpr std::array<std::uint64_t, 256> bytes_for_lanes = [] {
  std::array<std::uint64_t, 256> all{};
  for (Mask lanes = 0; lanes < all.size(); ++lanes) {
    for (int lane = 0; lane < 8; ++lane)
      all[lanes] |= has_lane(lanes, lane) ? 0xFFULL << 8 * lane : 0;
  }
  return all;
}();

// The order that the marks alone show, for the lanes of one warp.
struct Window {
  Mark horizon;
  Mark block;
  Mark barrier;
  Mark warp_synced;

  // Bitwise operators, since && would keep a loop from becoming vector code.
  bool precedes(Mark old, Mark now) const {
    constexpr Mark thread = (1 << thread_bits) - 1;
    const Mark differing = (old ^ now) & (old < warp_synced ? thread - (warp_size - 1) : thread);
    return (old < horizon) | ((old >= block) & ((old < barrier) | (differing == 0)));
  }

  // 0 for the same warp, 1 for the same block, 2 for another.
  int distance(Mark old, Mark now) const {
    return old < block ? 2 : warp_of(old) != warp_of(now) ? 1 : 0;
  }
};

bool may_read_a_flag(const Launch& launch) {
  const auto code = launch.module.program.code.begin();
  return std::any_of(code + launch.kernel.begin, code + launch.kernel.end,
                     [](const Instruction& access) {
                       return access.strength != Strength::plain && access.out[0].rows != 0;
                     });
}

// One access, against the shadow of its region.
class Comparison {
 public:
  Comparison(const Access& access, Touch touch, Shadow& shadow, Ordering& order, Findings& findings,
             int& spare_stamps)
      : access_(access),
        touch_(touch),
        shadow_(shadow),
        order_(order),
        findings_(findings),
        spare_stamps_(spare_stamps),
        window_{shadow.mark_of(order.horizon(access.region.space)),
                shadow.mark_of(order.block_start()), shadow.mark_of(order.horizon(Space::shared)),
                shadow.mark_of(order.warp_synced(access.step.warp.index))},
        first_(shadow.mark_of(order.now()) + access.step.warp.thread(0)) {}

  // False if it has found a race.
  bool run() {
    shadow_.touches |= bit_of(touch_);
    shadow_.use(writes() ? shadow_.written : shadow_.latest);
    const Shape& shape = access_.shape;
    const bool is_plain = touch_ == Touch::read || writes();
    const bool uses_flags = !is_plain && order_.has_fences();
    const bool has_displaced =
        !shadow_.displaced_writes.empty() || !shadow_.displaced_reads.empty();
    shadow_.has_parts |= shape.size < 4;
    const bool keeps_all =
        spare_stamps_ > 0 && (findings_.launch().kernel.orders_some || shadow_.has_parts);
    Mask lanes = access_.lanes;
    if (!uses_flags && !has_displaced && !shadow_.has_parts) {
      if (shape.form == Shape::Form::runs && !shape.overlaps && stamp_runs()) return true;
      lanes = stamp_lanes(lanes);
      if (lanes == 0) return true;
    }
    if (!keeps_all && !uses_flags) lanes &= ~shape.sharing & (writes() ? ~0U : ~shape.repeating);
    if (keeps_all || uses_flags || has_displaced) {
      visit_lanes<true>(lanes);
    } else {
      visit_lanes<false>(lanes);
    }
    return !has_race_;
  }

 private:
  bool writes() const { return (bit_of(touch_) & plain_writes) != 0; }
  int warp() const { return access_.step.warp.index; }

  SiteNumber site_at(std::uint32_t offset) {
    const std::uint32_t bytes = ((1U << std::min(access_.shape.size, 4U)) - 1) << offset % 4;
    return shadow_.number_of(
        {access_.step.instruction.line, touch_, static_cast<std::uint8_t>(bytes)});
  }

  // The whole warp at once, if all that its words have seen is plainly in order. Else false.
  bool stamp_runs() {
    const Shape& shape = access_.shape;
    const std::uint32_t word = access_.start / 4;
    Row marks;
    for (int lane = 0; lane < warp_size; ++lane) marks[lane] = first_ + lane;
    const auto is_in_order = [&](const Stamps& stamps) {
      if (!stamps.in_use) return true;
      Row old;
      load_runs(old, reinterpret_cast<char*>(&stamps.marks[word]), shape);
      return !any_bits([&](int lane) {
        return window_.precedes(old[lane], marks[lane]) ? 0 : shape.active[lane];
      });
    };
    if (!is_in_order(shadow_.written) || !is_in_order(shadow_.latest) ||
        !is_in_order(shadow_.earlier)) {
      return false;
    }
    const Stamps& own = writes() ? shadow_.written : shadow_.latest;
    char* own_marks = reinterpret_cast<char*>(&own.marks[word]);
    if (shape.has_holes) {
      Row old;
      load_runs(old, own_marks, shape);
      assign(marks, old, ~shape.lanes);
    }
    store_runs(marks, own_marks, shape);
    const std::uint64_t sites = static_cast<std::uint64_t>(site_at(0)) * 0x0101010101010101;
    SiteNumber* const own_sites = &own.sites[word];
#pragma GCC unroll 4
    for (int group = 0; group < 4; ++group) {
      const std::uint64_t active = bytes_for_lanes[shape.lanes >> 8 * group & 0xFF];
      SiteNumber* const place = own_sites + shape.groups[group] / 4;
      std::uint64_t eight = 0;
      std::memcpy(&eight, place, 8);
      eight = (eight & ~active) | (sites & active);
      std::memcpy(place, &eight, 8);
    }
    return true;
  }

  // The same, lane by lane. Returns the lanes from the first one for which it does not hold.
  Mask stamp_lanes(Mask lanes) {
    const Stamps& own = writes() ? shadow_.written : shadow_.latest;
    const Stamps& other = writes() ? shadow_.latest : shadow_.written;
    Mark* const marks = own.marks.data();
    SiteNumber* const sites = own.sites.data();
    const Mark* const others = other.in_use ? other.marks.data() : nullptr;
    const Mark* const earlier = shadow_.earlier.in_use ? shadow_.earlier.marks.data() : nullptr;
    const Window window = window_;
    const SiteNumber site = site_at(0);
    const Mark first = first_;
    const std::uint32_t words = access_.shape.size / 4;
    for (; lanes != 0; lanes &= lanes - 1) {
      const Mark now = first + first_lane(lanes);
      const std::uint32_t begin = access_.offset(first_lane(lanes)) / 4;
      for (std::size_t word = begin; word != begin + words; ++word) {
        const auto is_in_order = [&](const Mark* old) {
          return old == nullptr || old[word] < window.horizon || window.precedes(old[word], now);
        };
        if (!is_in_order(marks) || !is_in_order(others) || !is_in_order(earlier)) return lanes;
        marks[word] = now;
        sites[word] = site;
      }
    }
    return 0;
  }

  // `with_care` follows flags and displaced stamps.
  template <bool with_care>
  void visit_lanes(Mask lanes) {
    const Instruction& instruction = access_.step.instruction;
    const Touches suspects = conflicts_of[static_cast<int>(touch_)] & shadow_.touches;
    const bool is_strong = with_care && touch_ != Touch::read && !writes();
    const std::uint32_t words = (access_.shape.size + 3) / 4;
    const Window window = window_;
    SiteNumber site{};
    std::uint32_t byte = 4;
    for (const int lane : LanesOf(lanes)) {
      const std::uint32_t offset = access_.offset(lane);
      if (offset % 4 != byte) site = site_at(byte = offset % 4);
      const Stamp now{first_ + lane, site};
      if (is_strong && instruction.out[0].rows != 0) order_.acquire(warp(), access_.bytes(lane));
      for (std::uint32_t word = offset / 4; word < offset / 4 + words; ++word) {
        const auto compare = [&](const Stamps& stamps) {
          if (!window.precedes(stamps.marks[word], now.mark)) check(word, stamps[word], now);
        };
        if ((suspects & plain_writes) != 0) {
          compare(shadow_.written);
          if (with_care) check_all(shadow_.displaced_writes, word, now);
        }
        if ((suspects & ~plain_writes) != 0) {
          compare(shadow_.latest);
          if (shadow_.earlier.in_use) compare(shadow_.earlier);
          if (with_care && (suspects & bit_of(Touch::read)) != 0) {
            check_all(shadow_.displaced_reads, word, now);
          }
        }
        remember<with_care>(window, word, now);
      }
      if (is_strong && !only_reads(touch_)) order_.release(warp(), access_.bytes(lane));
    }
  }

  template <bool with_care>
  void remember(const Window& window, std::uint32_t word, Stamp now) {
    if (writes()) {
      if (with_care) displace(word, shadow_.written[word], now, true);
      return shadow_.written.set(word, now);
    }
    // A thread that looks at an atomic's result has seen every atomic before it.
    const bool supersedes = touch_ >= Touch::atomic && access_.step.instruction.out[0].rows != 0;
    const auto is_obsolete = [&](Stamp old) {
      return window.precedes(old.mark, now.mark) ||
             (supersedes && shadow_[old.site].touch >= Touch::atomic) ||
             (with_care && precedes(old, now));
    };
    Stamps& earlier = shadow_.earlier;
    if (supersedes && earlier.in_use && is_obsolete(earlier[word])) earlier.marks[word] = 0;
    Stamp dropped = shadow_.latest[word];
    bool was_obsolete = is_obsolete(dropped);
    if (!was_obsolete) {
      if (!earlier.in_use) shadow_.use(earlier);
      const Stamp old = earlier[word];
      was_obsolete = is_obsolete(old);
      if (was_obsolete ||
          window.distance(dropped.mark, now.mark) > window.distance(old.mark, now.mark)) {
        earlier.set(word, std::exchange(dropped, old));
      }
    }
    if (with_care) displace(word, dropped, now, was_obsolete);
    shadow_.latest.set(word, now);
  }

  // Keeps a plain access's stamp that `now` overwrites, unless `now` can stand for it.
  [[gnu::noinline]] void displace(std::uint32_t word, Stamp old, Stamp now, bool is_obsolete) {
    if (spare_stamps_ == 0 || old.mark < window_.horizon) return;
    const Site site = shadow_[old.site];
    if (is_obsolete && (site.bytes & ~shadow_[now.site].bytes) == 0) return;
    if (!writes() && site.touch != Touch::read) return;
    (writes() ? shadow_.displaced_writes : shadow_.displaced_reads).emplace(word, old);
    --spare_stamps_;
  }

  // A write takes the place of those that it covers.
  [[gnu::noinline]] void check_all(Displaced& stamps, std::uint32_t word, Stamp now) {
    for (auto [at, end] = stamps.equal_range(word); at != end;) {
      const Stamp old = at->second;
      if (old.mark >= window_.horizon) check(word, old, now);
      const bool is_covered = (shadow_[old.site].bytes & ~shadow_[now.site].bytes) == 0;
      at = is_covered && !only_reads(touch_) ? stamps.erase(at) : std::next(at);
    }
  }

  bool precedes(Stamp old, Stamp now) {
    return order_.precedes(shadow_.time_of(old.mark), thread_of(old.mark),
                           only_reads(shadow_[old.site].touch), thread_of(now.mark));
  }

  [[gnu::noinline]] void check(std::uint32_t word, Stamp old, Stamp now) {
    const Site before = shadow_[old.site];
    if ((before.bytes & shadow_[now.site].bytes) == 0 || !conflict(before.touch, touch_)) return;
    const bool is_flag = (bit_of(before.touch) | bit_of(touch_)) ==
                         (bit_of(Touch::volatile_read) | bit_of(Touch::signal));
    if (is_flag && window_.distance(old.mark, now.mark) != 0) return;
    if (precedes(old, now)) return;
    has_race_ = true;
    report(word, old, now);
  }

  // For two plain writes. The earlier one may be another lane of this very instruction.
  bool store_the_same(std::uint32_t word, Mark old, Mark now) const {
    const int lane = thread_of(now) % warp_size;
    const int other = thread_of(old) % warp_size;
    const std::uint32_t part = word - access_.offset(lane) / 4;
    const Instruction& instruction = access_.step.instruction;
    const Row& values = access_.step.registers[instruction.in[part + 1]];
    const bool together = window_.distance(old, now) == 0 && other < lane &&
                          has_lane(access_.lanes, other) &&
                          access_.offset(other) == access_.offset(lane);
    const void* before = access_.bytes(lane) + 4 * part;
    return std::memcmp(together ? &values[other] : before, &values[lane],
                       std::min<std::size_t>(instruction.size, 4)) == 0;
  }

  // Whether another thread writes the word too: it has done so, or it is a lane of this store.
  bool is_contended(std::uint32_t word, Site before) const {
    const Mask writers = lanes_where([&](int lane) { return access_.offset(lane) / 4 == word; });
    return !only_reads(before.touch) || std::popcount(writers & access_.lanes) > 1;
  }

  void report(std::uint32_t word, Stamp old, Stamp now) {
    const Site before = shadow_[old.site];
    const std::uint16_t line = access_.step.instruction.line;
    const bool harmless = writes() && (bit_of(before.touch) & plain_writes) != 0 &&
                          store_the_same(word, old.mark, now.mark);
    const Severity severity = harmless ? Severity::hint : Severity::error;
    const int apart = window_.distance(old.mark, now.mark);
    // A missing barrier shows inside the first warp too, but the farthest pair tells the remedy.
    if (!findings_.wants(Kind::race, severity, before.line, line, apart)) return;

    constexpr std::array gaps = {"with no __syncwarp() in between", "with no barrier in between",
                                 "and nothing orders two blocks"};
    constexpr std::array advice = {
        "The lanes of a warp need not run in step, volatile or not. Put __syncwarp() or "
        "__syncthreads() between a write and another thread's access, in both directions.",
        "Warps run in any order, so even a right result here is luck. Put __syncthreads() between "
        "the two.",
        "Blocks run in any order, and __syncthreads() holds only one. Use an atomic operation, a "
        "second array for the results, or "
        "a second launch."};
    const auto verb = [](Touch touch) {
      return only_reads(touch) ? " reads" : touch < Touch::atomic ? " writes" : " updates";
    };
    const Region& region = access_.region;
    const std::uint64_t block = order_.block_at(shadow_.time_of(old.mark));
    const std::string first = findings_.thread_name(thread_of(old.mark)) +
                              (apart == 2 ? " of " + findings_.block_name(block) : "") +
                              verb(before.touch) + " word " + std::to_string(word) + " of " +
                              region_name(region);
    const std::string second = findings_.thread_name(thread_of(now.mark)) + verb(touch_) +
                               " the same word, " + gaps[apart];
    const std::string memory = region.space == Space::shared ? "shared memory" : "global memory";
    std::string remedy = advice[apart];
    if (apart == 2 && may_read_a_flag(findings_.launch())) {
      remedy += " A flag orders blocks only with __threadfence() before it is set.";
    }
    if (harmless) {
      remedy = "That is safe, but if each element should have one thread, check the index.";
    } else if (apart != 2 && writes() && before.line == line && is_contended(word, before)) {
      remedy =
          "Several threads write this word on the same line, so no barrier can come between them. "
          "To add to it, use atomicAdd. Otherwise check the index.";
    }
    findings_.add(Kind::race, severity,
                  (harmless ? "several threads store the same value in " : "race on ") + memory,
                  remedy, {{first, before.line}, {second, line}}, apart);
  }

  const Access& access_;
  const Touch touch_;
  Shadow& shadow_;
  Ordering& order_;
  Findings& findings_;
  int& spare_stamps_;
  const Window window_;
  const Mark first_;  // of lane 0
  bool has_race_ = false;
};

// Whether an argument points into the region, and none of the `suspects`.
bool is_spared(const Launch& launch, const Region& region, ArgumentWords suspects) {
  if (suspects == any_memory || !region.name.empty()) return false;
  ArgumentWords pointing = 0;
  for (std::size_t offset = 0; offset + 8 <= launch.arguments.size(); offset += 8) {
    std::uint64_t pointer = 0;
    std::memcpy(&pointer, &launch.arguments[offset], 8);
    if (pointer - region.address <= region.size) pointing |= argument_word(offset);
  }
  return pointing != 0 && (pointing & suspects) == 0;
}

class RaceChecker : public Observer {
 public:
  explicit RaceChecker(Findings& findings) : findings_(findings) {}

  void discarded(const Region& region) override { shadows_.erase(region); }

  void launch_began(const Launch& /*launch*/) override {
    if (order_.now() > 1U << 31) {  // the clock starts again before it can overflow
      order_ = {};
      shadows_.clear();
    }
    order_.begin_launch();
    phases_.begin_launch();
    spare_stamps_ = most_displaced;
  }

  void block_began(const Block& block) override {
    order_.begin_block(block.warps.size());
    phases_.begin_block();
    shared_is_safe_ = false;
  }

  void passing_barrier(std::span<const Step> steps) override {
    order_.pass_barrier();
    phases_.pass_barrier();
    const Instruction& barrier = steps.front().instruction;
    shared_is_safe_ =
        barrier.begins_safe_phase &&
        std::ranges::all_of(steps, [&](const Step& step) { return &step.instruction == &barrier; });
  }

  void met(const Meeting& meeting) override {
    leave_phase();
    order_.meet(meeting);
  }

  void fenced(const Step& step) override {
    leave_phase();
    order_.fence(step.warp.index, static_cast<Scope>(step.instruction.mode));
  }

  void signalled(const Step& step, const char* flag) override {
    leave_phase();
    order_.fence(step.warp.index, Scope::block);
    order_.release(step.warp.index, flag);
  }
  void heard(const Step& step, const char* flag) override { order_.acquire(step.warp.index, flag); }

  bool watches(const Instruction& instruction, const Region& region) const override {
    if (region.space != Space::global) return region.space == Space::shared;
    const Function& kernel = findings_.launch().kernel;
    if (instruction.op == Op::load)
      return !is_spared(findings_.launch(), region, kernel.written_arguments);
    return instruction.op == Op::store || kernel.has_fences ||
           !is_spared(findings_.launch(), region, kernel.loaded_or_stored_arguments);
  }

  void accessing(const Access& access) override {
    if (access.region.space != Space::shared) return vectorized<compare>(*this, access);
    if (order_.has_fences() && access.step.instruction.strength != Strength::plain) {
      leave_phase();
    } else if (shared_is_safe_ || phases_.repeats(access)) {
      return;
    }
    compare_and_record(access);
  }

 private:
  [[gnu::noinline]] void compare_and_record(const Access& access) {
    catch_up();
    phases_.record(access);
    vectorized<compare>(*this, access);
  }

  void catch_up() {
    phases_.for_each_skipped([this](const Access& access) { vectorized<compare>(*this, access); });
  }

  // Before anything but a barrier orders threads.
  [[gnu::noinline]] void leave_phase() {
    catch_up();
    phases_.leave();
  }

  static void compare(RaceChecker& self, const Access& access) {
    Ordering& order = self.order_;
    Shadow& shadow = self.shadows_[access.region];
    shadow.advance(order.horizon(access.region.space), order.now());
    Comparison comparison(access, self.touch_of(access), shadow, order, self.findings_,
                          self.spare_stamps_);
    // Even after a hint, since another block may store different values.
    if (!comparison.run()) self.phases_.give_up();
  }

  Touch touch_of(const Access& access) const {
    const Instruction& instruction = access.step.instruction;
    if (instruction.op == Op::load) {
      return instruction.spins ? Touch::atomic_read : static_cast<Touch>(instruction.strength);
    }
    if (instruction.strength == Strength::plain) return Touch::write;
    if (instruction.strength == Strength::atomic) {
      const bool swaps = static_cast<Atomic>(instruction.mode) == Atomic::compare_and_swap;
      return swaps ? Touch::swap : Touch::atomic;
    }
    return order_.has_fenced(access.step.warp.index, access.region.space) ? Touch::signal
                                                                          : Touch::volatile_write;
  }

  Findings& findings_;
  Ordering order_;
  Phases phases_;
  ByRegion<Shadow> shadows_;
  int spare_stamps_ = 0;
  bool shared_is_safe_ = false;  // until the next barrier
};

}  // namespace

std::unique_ptr<Observer> check_races(Findings& findings) {
  return std::make_unique<RaceChecker>(findings);
}

}  // namespace parlabs::gpusim
