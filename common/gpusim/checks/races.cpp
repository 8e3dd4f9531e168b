// Finds two accesses to the same bytes, one of them a write, that nothing puts in order.
//
// For each word it keeps the last plain write and two of the accesses that may overlap each other
// (reads and atomics): the latest, and an earlier one from as far away as possible.
#include <cstring>
#include <map>
#include <utility>

#include "gpusim/checks/checkers.hpp"
#include "gpusim/checks/ordering.hpp"

namespace parlabs::gpusim {
namespace {

enum class Touch : std::uint8_t {
  read,
  volatile_read,
  atomic_read,
  write,   // volatile ones too: volatile orders nothing
  signal,  // a volatile write after a fence
  atomic,
  swap,  // the loop around an atomicCAS starts with a plain read, and checks what it got
};

struct Stamp {
  Ordering::Time time;
  std::uint32_t thread : 10;
  std::uint32_t bytes : 4;  // of the word, one bit each
  std::uint32_t touch_bits : 3;
  std::uint32_t line : 15;

  Touch touch() const { return static_cast<Touch>(touch_bits); }
  bool only_reads() const { return touch() < Touch::write; }
  int warp() const { return static_cast<int>(thread) / warp_size; }
  // Of a stamp of lane 0. Adding to the whole is much faster than storing to a bit-field.
  Stamp for_lane(int lane) const {
    return std::bit_cast<Stamp>(std::bit_cast<std::uint64_t>(*this) +
                                (std::uint64_t{1} << 32) * lane);
  }
};
static_assert(sizeof(Stamp) == 8 && most_lines == 1 << 15);

// Each array comes into being with the first stamp that it gets.
struct Shadow {
  Zeroed<Stamp> written;
  Zeroed<Stamp> latest;
  Zeroed<Stamp> earlier;
};

class RaceChecker : public Observer {
 public:
  explicit RaceChecker(Findings& findings) : findings_(findings) {}

  void discarded(const Region& region) override { shadows_.erase(&region); }

  void launch_began(const Launch& /*launch*/) override {
    if (order_.now() > 1U << 31) {  // the clock starts again before it can overflow
      order_ = {};
      shadows_.clear();
    }
    order_.begin_launch();
  }

  void block_began(const Block& block) override { order_.begin_block(block.warps.size()); }
  void passing_barrier(std::span<const Step> /*steps*/) override { order_.pass_barrier(); }
  void met(const Meeting& meeting) override { order_.meet(meeting); }

  void fenced(const Step& step) override {
    order_.fence(step.warp.index, static_cast<Scope>(step.instruction.mode));
  }

  void signalled(const Step& step, const char* flag) override {
    order_.fence(step.warp.index, Scope::block);
    order_.release(step.warp.index, flag);
  }
  void heard(const Step& step, const char* flag) override { order_.acquire(step.warp.index, flag); }

  void accessing(const Access& access) override {
    const Region& region = access.region;
    if (region.space != Space::global && region.space != Space::shared) return;
    const Instruction& instruction = access.step.instruction;
    const Touch touch = touch_of(access);
    const bool is_strong = touch != Touch::read && touch != Touch::write;
    const int warp = access.step.warp.index;
    Shadow& shadow = shadows_[&region];
    Zeroed<Stamp>& own = touch == Touch::write ? shadow.written : shadow.latest;
    if (!own) own = Zeroed<Stamp>(region.size / 4);
    horizon_ = order_.horizon(region.space);

    const std::uint32_t bytes = (1U << std::min<int>(instruction.size, 4)) - 1;
    const Stamp first{order_.now(), static_cast<std::uint32_t>(warp * warp_size), bytes,
                      static_cast<std::uint32_t>(touch), instruction.line};
    Mask left = access.lanes;
    const bool is_simple = !is_strong && instruction.size == 4;
    while ((left = is_simple ? stamp_the_obvious(access, shadow, first, left) : left) != 0) {
      const int lane = first_lane(left);
      left &= left - 1;
      const std::uint32_t offset = access.offsets[lane];
      Stamp stamp = first.for_lane(lane);
      stamp.bytes = bytes << (offset % 4);
      if (is_strong && instruction.out[0].rows != 0) order_.acquire(warp, &region.bytes[offset]);
      for (std::uint32_t word = offset / 4; word * 4 < offset + instruction.size; ++word) {
        visit(access, shadow, word, stamp);
      }
      if (is_strong && !stamp.only_reads()) order_.release(warp, &region.bytes[offset]);
    }
  }

 private:
  Touch touch_of(const Access& access) const {
    const Instruction& instruction = access.step.instruction;
    if (instruction.op == Op::load) return static_cast<Touch>(instruction.strength);
    if (instruction.strength == Strength::atomic) {
      const bool swaps = static_cast<Atomic>(instruction.mode) == Atomic::compare_and_swap;
      return swaps ? Touch::swap : Touch::atomic;
    }
    const bool signals = instruction.strength == Strength::is_volatile &&
                         order_.has_fenced(access.step.warp.index, access.region.space);
    return signals ? Touch::signal : Touch::write;
  }

  bool precedes(const Stamp& old, const Stamp& now) const {
    return old.time < horizon_ ||
           order_.precedes(old.time, old.thread, old.only_reads(), now.thread);
  }

  // 0 for the same warp, 1 for the same block, 2 for another.
  int distance(const Stamp& old, const Stamp& now) const {
    return !order_.is_in_this_block(old.time) ? 2 : old.warp() != now.warp() ? 1 : 0;
  }

  bool conflict(const Stamp& old, const Stamp& now) const {
    if ((old.bytes & now.bytes) == 0) return false;
    const Touch low = std::min(old.touch(), now.touch());
    const Touch high = std::max(old.touch(), now.touch());
    if (low == Touch::write || high == Touch::write) return true;
    if (low == Touch::read) return high == Touch::signal || high == Touch::atomic;
    // Lanes that count on running in lockstep are not saved by a fence.
    return low == Touch::volatile_read && high == Touch::signal && distance(old, now) == 0;
  }

  // The usual cases of visit(), for plain accesses to one word: nobody else has touched it since
  // the horizon, or two others have read it already. Returns the lanes from the first other case.
  Mask stamp_the_obvious(const Access& access, const Shadow& shadow, Stamp first,
                         Mask lanes) const {
    const Ordering::Time horizon = horizon_;
    const Ordering::Time barrier = order_.horizon(Space::shared);
    Stamp* const written = shadow.written.data();
    Stamp* const latest = shadow.latest.data();
    Stamp* const earlier = shadow.earlier.data();
    for (; lanes != 0; lanes &= lanes - 1) {
      const int lane = first_lane(lanes);
      const std::uint32_t word = access.offsets[lane] / 4;
      const Stamp now = first.for_lane(lane);
      const auto is_moot = [&](const Stamp* stamps) {
        return stamps == nullptr || stamps[word].time < horizon ||
               (stamps[word].time >= barrier && stamps[word].thread == now.thread);
      };
      const auto is_recent_read = [&](const Stamp* stamps) {
        return stamps != nullptr && stamps[word].time >= barrier &&
               stamps[word].touch() == Touch::read;
      };
      if (!is_moot(written)) break;
      if (is_moot(latest) && is_moot(earlier)) {
        (first.only_reads() ? latest : written)[word] = now;
        continue;
      }
      if (!first.only_reads() || !is_recent_read(latest) || earlier == nullptr) break;
      if (earlier[word].time < horizon) {
        earlier[word] = std::exchange(latest[word], now);
      } else if (is_recent_read(earlier) && earlier[word].warp() != now.warp()) {
        latest[word] = now;
      } else {
        const bool two_of_this_warp_just_read =
            is_recent_read(earlier) && earlier[word].time == now.time &&
            latest[word].warp() == now.warp() && latest[word].thread != earlier[word].thread;
        if (!two_of_this_warp_just_read) break;
      }
    }
    return lanes;
  }

  void visit(const Access& access, Shadow& shadow, std::uint32_t word, const Stamp& now) {
    const auto check = [&](const Zeroed<Stamp>& stamps) {
      if (!stamps) return;
      const Stamp& old = stamps[word];
      if (old.time >= horizon_ && conflict(old, now) && !precedes(old, now)) {
        report(access, word, old, now);
      }
    };
    check(shadow.written);
    check(shadow.latest);
    check(shadow.earlier);
    if (now.touch() == Touch::write) {
      shadow.written[word] = now;
      return;
    }

    Stamp& latest = shadow.latest[word];
    // A thread that looks at an atomic's result has seen every atomic before it.
    const bool supersedes =
        now.touch() >= Touch::atomic && access.step.instruction.out[0].rows != 0;
    const auto is_obsolete = [&](const Stamp& old) {
      return (supersedes && old.touch() >= Touch::atomic) || precedes(old, now);
    };
    if (supersedes && shadow.earlier && is_obsolete(shadow.earlier[word]))
      shadow.earlier[word] = {};
    if (!is_obsolete(latest)) {
      if (!shadow.earlier) shadow.earlier = Zeroed<Stamp>(access.region.size / 4);
      Stamp& earlier = shadow.earlier[word];
      if (is_obsolete(earlier) || distance(latest, now) > distance(earlier, now)) earlier = latest;
    }
    latest = now;
  }

  // For two plain writes. The earlier one may be another lane of this very instruction.
  bool store_the_same(const Access& access, std::uint32_t word, const Stamp& old,
                      const Stamp& now) const {
    const int lane = now.thread % warp_size;
    const int other = old.thread % warp_size;
    const std::uint32_t offset = access.offsets[lane];
    const std::uint32_t part = word - offset / 4;
    const Instruction& instruction = access.step.instruction;
    const Row& values = access.step.registers[instruction.in[part + 1]];
    const bool together = distance(old, now) == 0 && other < lane &&
                          has_lane(access.lanes, other) && access.offsets[other] == offset;
    const void* before = &access.region.bytes[offset + 4 * part];
    return std::memcmp(together ? &values[other] : before, &values[lane],
                       std::min<std::size_t>(instruction.size, 4)) == 0;
  }

  void report(const Access& access, std::uint32_t word, const Stamp& old, const Stamp& now) {
    const bool harmless = old.touch() == Touch::write && now.touch() == Touch::write &&
                          store_the_same(access, word, old, now);
    const Severity severity = harmless ? Severity::hint : Severity::error;
    if (!findings_.wants(Kind::race, severity, old.line, now.line)) return;

    constexpr std::array gaps = {"with no __syncwarp() in between", "with no barrier in between",
                                 "and nothing orders two blocks"};
    constexpr std::array advice = {
        "The lanes of a warp need not run in step, volatile or not. Put __syncwarp() or "
        "__syncthreads() between a write and another thread's access, in both directions.",
        "Warps run in any order, so even a right result here is luck. Put __syncthreads() between "
        "the two.",
        "Blocks run in any order, and __syncthreads() holds only one. Use an atomic operation, or "
        "a second launch."};
    const auto verb = [](const Stamp& stamp) {
      return stamp.only_reads() ? " reads" : stamp.touch() < Touch::atomic ? " writes" : " updates";
    };
    const int apart = distance(old, now);
    const Region& region = access.region;
    const std::string first =
        findings_.thread_name(old.thread) +
        (apart == 2 ? " of " + findings_.block_name(order_.block_at(old.time)) : "") + verb(old) +
        " word " + std::to_string(word) + " of " + region_name(region);
    const std::string memory = region.space == Space::shared ? "shared memory" : "global memory";
    findings_.add(
        Kind::race, severity,
        (harmless ? "several threads store the same value in " : "race on ") + memory,
        harmless ? "That does no harm, but one thread is enough." : advice[apart],
        {{first, static_cast<std::uint16_t>(old.line)},
         {findings_.thread_name(now.thread) + verb(now) + " the same word, " + gaps[apart],
          static_cast<std::uint16_t>(now.line)}});
  }

  Findings& findings_;
  Ordering order_;
  Ordering::Time horizon_ = 0;  // for the access in hand
  std::map<const Region*, Shadow> shadows_;
};

}  // namespace

std::unique_ptr<Observer> check_races(Findings& findings) {
  return std::make_unique<RaceChecker>(findings);
}

}  // namespace parlabs::gpusim
