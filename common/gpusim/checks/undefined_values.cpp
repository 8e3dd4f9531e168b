// Follows values that were read from memory that nobody wrote, or shuffled from an absent lane.
//
// Reading one is harmless: compilers load early and choose later, and the upper lanes of a
// reduction add rubbish that nobody looks at. So such a value is followed through registers and
// through shared and local memory, and reported when it reaches global memory, an atomic, a branch
// or an address. Only warps that hold one are traced.
#include <map>

#include "gpusim/checks/checkers.hpp"
#include "gpusim/checks/written_bytes.hpp"

namespace parlabs::gpusim {
namespace {

struct Origin {
  const Region* region;  // null for a shuffle
  std::uint32_t place;   // the element, or the lane
  std::uint16_t thread;
  std::uint16_t line;
};

// The lanes in which a row is undefined, and why.
struct Taint {
  Mask lanes = 0;
  std::array<Origin, warp_size> origins;

  void set(int lane, const Origin& origin) {
    lanes |= lane_bit(lane);
    origins[lane] = origin;
  }
  void add(const Taint& other, Mask among) {
    for (const int lane : LanesOf(other.lanes & among & ~lanes)) set(lane, other.origins[lane]);
  }
};

class UndefinedValueChecker : public Observer {
 public:
  explicit UndefinedValueChecker(Findings& findings) : findings_(findings) {}

  void filled(const Region& region, std::uint64_t offset, std::uint64_t size) override {
    written(region).add_range(offset, size);
  }

  void copied(const Region& to, std::uint64_t to_offset, const Region& from,
              std::uint64_t from_offset, std::uint64_t size) override {
    const WrittenBytes& source = written(from);
    WrittenBytes& target = written(to);
    if (source.is_complete()) return target.add_range(to_offset, size);
    for (std::uint64_t i = 0; i < size; ++i) {
      if (source.has(from_offset + i, 1)) target.add(to_offset + i, 1);
    }
  }

  void discarded(const Region& region) override { written_.erase(&region); }

  void block_began(const Block& block) override {
    for (const Region& variable : block.shared) {
      if (variable.bytes) written(variable).clear();
    }
    stored_.clear();
    rows_.resize(block.warps.size());
    for (std::vector<Taint>& rows : rows_) rows.clear();
  }

  void executing(const Step& step) override {
    const Instruction& instruction = step.instruction;
    switch (instruction.op) {
      case Op::branch:
        return report(step, of(step, instruction.in[0]), "decides a branch");
      case Op::barrier:
        report(step, of(step, instruction.in[0]), "is counted at a barrier");
        break;
      case Op::load:
      case Op::store:
      case Op::atomic:
        return report(step, of(step, instruction.in[0]), "is part of an address");
      case Op::shuffle:
      case Op::vote:
      case Op::match:
        return;  // see met()
      default:
        break;
    }
    const Taint result = is_arithmetic(instruction.op) ? computed(step) : Taint();
    for (const Slot out : instruction.out) assign_taint(step, out, result, step.lanes);
  }

  void accessing(const Access& access) override {
    const Instruction& instruction = access.step.instruction;
    const bool all_is_defined =
        !access.step.warp.traced && stored_.empty() &&
        (!is_watched(access.region) || written(access.region).is_complete());
    if (all_is_defined) return;
    for (int word = 0; word * 4 < instruction.size; ++word) {
      if (instruction.op == Op::load) {
        assign_taint(access.step, instruction.out[word], read(access, word), access.lanes);
      } else if (instruction.op == Op::store) {
        write(access, word, of(access.step, instruction.in[word + 1]));
      } else {
        const bool replaces = static_cast<Atomic>(instruction.mode) == Atomic::exchange;
        Taint used = replaces ? Taint() : read(access, word);
        used.add(of(access.step, instruction.in[1]), access.lanes);
        report(access.step, used, "goes into an atomic operation");
        write(access, word, Taint());
        assign_taint(access.step, instruction.out[0], Taint(), access.lanes);
      }
    }
  }

  void met(const Meeting& meeting) override {
    const Warp& warp = meeting.steps.front().warp;
    const Mask absent_sources = lanes_where([&](int lane) {
      return (meeting.named[lane] & meeting.lanes & lane_bits[meeting.sources[lane]]) == 0;
    });
    if (!warp.traced && (absent_sources & meeting.lanes) == 0) return;
    Taint offered;
    for (const Step& step : meeting.steps) {
      offered.add(of(step, step.instruction.in[1]), step.lanes);
    }
    for (const Step& step : meeting.steps) {
      const Instruction& instruction = step.instruction;
      Taint result;
      for (const int lane : LanesOf(step.lanes)) {
        const Mask members = meeting.named[lane] & meeting.lanes;
        const std::uint32_t source = meeting.sources[lane];
        const Mask heard = instruction.op == Op::shuffle ? lane_bit(source) : members;
        if ((heard & ~members) != 0) {
          result.set(lane, origin(step, lane, nullptr, source));
        } else if ((heard & offered.lanes) != 0) {
          result.set(lane, offered.origins[first_lane(heard & offered.lanes)]);
        }
      }
      assign_taint(step, instruction.out[0], result, step.lanes);
      assign_taint(step, instruction.out[1], Taint(), step.lanes);
    }
  }

 private:
  WrittenBytes& written(const Region& region) {
    return written_.try_emplace(&region, region.size).first->second;
  }

  // The host writes managed memory unseen, and local memory holds padding.
  static bool is_watched(const Region& region) {
    return region.space == Space::shared || (region.space == Space::global && !region.host_visible);
  }

  static Origin origin(const Step& step, int lane, const Region* region, std::uint32_t place) {
    return {region, place, static_cast<std::uint16_t>(step.warp.thread(lane)),
            step.instruction.line};
  }

  Taint of(const Step& step, Slot slot) const {
    Taint taint;
    const std::vector<Taint>& rows = rows_[step.warp.index];
    for (std::size_t i = 0; i < slot.rows && slot.bank == Bank::frame; ++i) {
      const std::size_t row = step.frame.first_row + slot.row + i;
      if (row < rows.size()) taint.add(rows[row], step.lanes);
    }
    return taint;
  }

  void assign_taint(const Step& step, Slot slot, const Taint& taint, Mask lanes) {
    if (!step.warp.traced && (taint.lanes & lanes) == 0) return;
    step.warp.traced = true;
    std::vector<Taint>& rows = rows_[step.warp.index];
    rows.resize(step.warp.rows.size());
    for (int i = 0; i < slot.rows; ++i) {
      Taint& row = rows[step.frame.first_row + slot.row + i];
      row.lanes &= ~lanes;
      row.add(taint, lanes);
    }
  }

  // An undefined operand spoils the result, unless it is not chosen, or another operand decides.
  Taint computed(const Step& step) const {
    const Instruction& instruction = step.instruction;
    const auto& in = instruction.in;
    std::array<Mask, 4> matters = {all_lanes, all_lanes, all_lanes, all_lanes};
    if (instruction.op == Op::select) {
      matters[0] = nonzero_lanes(step.registers[in[2]]);
      matters[1] = ~matters[0];
    } else if (absorbs(instruction)) {
      const std::uint32_t deciding = instruction.op == Op::bit_or ? ~0U : 0;
      for (const int i : {0, 1}) {
        const Row* rows = step.registers.rows(in[i]);
        matters[1 - i] =
            of(step, in[i]).lanes | lanes_where([&](int lane) {
              return rows[0][lane] != deciding || rows[in[i].rows - 1][lane] != deciding;
            });
      }
    }
    Taint result;
    for (std::size_t i = 0; i < matters.size(); ++i) result.add(of(step, in[i]), matters[i]);
    return result;
  }

  static bool absorbs(const Instruction& instruction) {
    const Op op = instruction.op;
    return !instruction.type.is_real() &&
           (op == Op::bit_and || op == Op::bit_or || op == Op::multiply || op == Op::multiply_add);
  }

  Taint read(const Access& access, int word) {
    Taint taint;
    const Region& region = access.region;
    const Instruction& instruction = access.step.instruction;
    if (!stored_.empty()) {
      for (const int lane : LanesOf(access.lanes)) {
        const auto found = stored_.find({&region, access.offsets[lane] / 4 + word});
        if (found != stored_.end()) taint.set(lane, found->second);
      }
    }
    if (!is_watched(region)) return taint;
    const WrittenBytes& bytes = written(region);
    if (bytes.is_complete()) return taint;
    const std::uint32_t size = std::min<std::uint32_t>(instruction.size, 4);
    for (const int lane : LanesOf(access.lanes)) {
      const std::uint32_t offset = access.offsets[lane] + 4 * word;
      if (bytes.has(offset, size)) continue;
      taint.set(lane, origin(access.step, lane, &region, offset / instruction.type.bytes()));
    }
    return taint;
  }

  void write(const Access& access, int word, const Taint& value) {
    const Region& region = access.region;
    if (is_watched(region)) {
      WrittenBytes& bytes = written(region);
      const std::uint32_t size = std::min<std::uint32_t>(access.step.instruction.size, 4);
      for (const int lane : LanesOf(access.lanes)) bytes.add(access.offsets[lane] + 4 * word, size);
    }
    if (region.space == Space::global)
      return report(access.step, value, "is stored in global memory");
    if (stored_.empty() && value.lanes == 0) return;
    for (const int lane : LanesOf(access.lanes)) {
      const std::pair<const Region*, std::uint32_t> key{&region, access.offsets[lane] / 4 + word};
      if (has_lane(value.lanes, lane)) {
        stored_[key] = value.origins[lane];
      } else {
        stored_.erase(key);
      }
    }
  }

  void report(const Step& step, const Taint& taint, const char* use) {
    if (taint.lanes == 0) return;
    const int lane = first_lane(taint.lanes);
    const Origin& from = taint.origins[lane];
    const Kind kind = from.region != nullptr ? Kind::uninitialized : Kind::undefined;
    if (!findings_.wants(kind, Severity::error, from.line, step.instruction.line)) return;
    const std::string reads = findings_.thread_name(from.thread) + " reads ";
    const Findings::Note used{
        "in " + findings_.thread_name(step.warp.thread(lane)) + " the value " + use,
        step.instruction.line};
    if (from.region == nullptr) {
      return findings_.add(kind, Severity::error, "a shuffle reads from a lane that takes no part",
                           "Keep all 32 lanes in the shuffle, and give those without data a "
                           "neutral value such as 0.",
                           {{reads + "from lane " + std::to_string(from.place), from.line}, used});
    }
    findings_.add(
        kind, Severity::error,
        "a value from " + region_name(*from.region) + " that was never written is used",
        from.region->space == Space::shared
            ? "Shared memory does not start at zero. Threads that have no data must still "
              "fill their places."
            : "Device memory does not start at zero. Set it first, for example with "
              "cudaMemset.",
        {{reads + "element " + std::to_string(from.place), from.line}, used});
  }

  Findings& findings_;
  std::map<const Region*, WrittenBytes> written_;
  std::vector<std::vector<Taint>> rows_;  // by warp; empty until it is traced
  std::map<std::pair<const Region*, std::uint32_t>, Origin> stored_;  // shared and local words
};

}  // namespace

std::unique_ptr<Observer> check_undefined_values(Findings& findings) {
  return std::make_unique<UndefinedValueChecker>(findings);
}

}  // namespace parlabs::gpusim
