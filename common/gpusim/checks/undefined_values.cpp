// Follows values that were read from memory that nobody wrote, or shuffled from an absent lane.
//
// Reading one is harmless: compilers load early and choose later, and the upper lanes of a
// reduction add rubbish that nobody looks at. So such a value is followed through registers and
// through shared and local memory, and reported when it reaches global memory, an atomic, a branch
// or an address. Only warps that hold one are traced.
#include <unordered_map>

#include "gpusim/checks/checkers.hpp"
#include "gpusim/checks/written_memory.hpp"

namespace parlabs::gpusim {
namespace {

struct Origin {
  const Region* region;  // null for a shuffle
  std::uint32_t place;   // the element, or the lane
  std::uint16_t thread;
  std::uint16_t line;
  bool is_copy = true;  // no arithmetic has been done with it
  // It is no real, and follows something written within 16 bytes, as a struct's padding does.
  bool may_be_padding = false;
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

bool has_any(const WrittenBytes& bytes, std::uint32_t offset, int size) {
  while (size > 0 && !bytes.has(offset + size - 1, 1)) --size;
  return size > 0;
}

class UndefinedValueChecker : public Observer {
 public:
  explicit UndefinedValueChecker(Findings& findings) : findings_(findings) {}

  void filled(const Region& region, std::uint64_t offset, std::uint64_t size) override {
    written_.of(region).add(offset, size);
  }

  void copied(const Region& to, std::uint64_t to_offset, const Region& from,
              std::uint64_t from_offset, std::uint64_t size) override {
    written_.copy(to, to_offset, from, from_offset, size);
  }

  void discarded(const Region& region) override { written_.forget(region); }

  void block_began(const Block& block) override {
    written_.begin_block(block);
    if (!stored_.empty()) stored_.clear();
    rows_.resize(block.warps.size());
    for (std::vector<Taint>& rows : rows_) rows.clear();
  }

  void executing(const Step& step) override {
    const Instruction& instruction = step.instruction;
    const auto is_tainted = [&](Slot slot) { return tainted_lanes(step, slot) != 0; };
    if (std::ranges::none_of(instruction.in, is_tainted) &&
        std::ranges::none_of(instruction.out, is_tainted)) {
      return;
    }
    switch (instruction.op) {
      case Op::branch:
        return report(step, of(step, instruction.in[0]), "decides a branch");
      case Op::barrier:
        report(step, of(step, instruction.in[0]), "is counted at a barrier");
        break;
      case Op::load:
      case Op::store:
      case Op::atomic:
        report(step, of(step, instruction.in[0]), "is part of an address");
        if (instruction.op == Op::load) break;  // a refused one gives poison, and no taint
        return;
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

  bool traces() const override { return true; }

  bool watches(const Instruction& /*access*/, const Region& region) const override {
    return region.space == Space::shared || region.space == Space::local ||
           written_.has_gaps(region);
  }

  void accessing(const Access& access) override {
    const Region& region = access.region;
    const bool is_calm =
        !access.step.warp.traced && (stored_.empty() || region.space == Space::global);
    if (!is_calm) return follow(access);
    if (region.space != Space::local && !written_.has_gaps(region)) return;
    vectorized<watch>(*this, access);
  }

  void met(const Meeting& meeting) override {
    if (meeting.steps.front().warp.traced || vectorized<reads_absent_lanes>(meeting)) {
      follow(meeting);
    }
  }

 private:
  // While no undefined value is about.
  static void watch(UndefinedValueChecker& self, const Access& access) {
    if (access.step.instruction.op == Op::store) return self.written_.add(access);
    if (!self.written_.has_all(access)) self.follow(access);
  }

  [[gnu::noinline]] void follow(const Access& access) {
    const Instruction& instruction = access.step.instruction;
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
    if (instruction.op != Op::load) written_.add(access);
  }

  static bool reads_absent_lanes(const Meeting& meeting) {
    return any_bits_in(meeting.lanes, [&](int lane) {
      return ~(meeting.named[lane] & meeting.lanes) >> meeting.sources[lane] & 1;
    });
  }

  void follow(const Meeting& meeting) {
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

  static Origin origin(const Step& step, int lane, const Region* region, std::uint32_t place) {
    return {region, place, static_cast<std::uint16_t>(step.warp.thread(lane)),
            step.instruction.line};
  }

  Mask tainted_lanes(const Step& step, Slot slot) const {
    const std::vector<Taint>& rows = rows_[step.warp.index];
    const std::size_t row = step.frame.first_row + slot.row;
    if (slot.rows == 0 || slot.bank != Bank::frame || row + slot.rows > rows.size()) return 0;
    return rows[row].lanes | rows[row + slot.rows - 1].lanes;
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
    if (instruction.op >= Op::add && instruction.op <= Op::maximum) {
      for (const int lane : LanesOf(result.lanes)) result.origins[lane].is_copy = false;
    }
    return result;
  }

  static bool absorbs(const Instruction& instruction) {
    const Op op = instruction.op;
    return !instruction.type.is_real() &&
           (op == Op::bit_and || op == Op::bit_or || op == Op::multiply || op == Op::multiply_add);
  }

  static const char* word_of(const Access& access, int lane, int word) {
    return access.region.place_of((access.offset(lane) & ~3U) + 4 * word, lane);
  }

  Taint read(const Access& access, int word) {
    Taint taint;
    const Region& region = access.region;
    const Instruction& instruction = access.step.instruction;
    if (!stored_.empty() && region.space != Space::global) {
      for (const int lane : LanesOf(access.lanes)) {
        const auto found = stored_.find(word_of(access, lane, word));
        if (found != stored_.end()) taint.set(lane, found->second);
      }
    }
    const Type type = instruction.type;
    if (region.space == Space::local) {
      const std::uint32_t begin = access.step.frame.local_address + instruction.array.begin;
      for (const int lane : LanesOf(written_.unwritten_locals(access, word))) {
        const std::uint32_t offset = access.offset(lane) + 4 * word - begin;
        taint.set(lane, origin(access.step, lane, &region, offset / type.bytes()));
      }
    } else if (WrittenMemory::is_watched(region) && !written_.has_all(access)) {
      const WrittenBytes& bytes = written_.of(region);
      const int width = std::max<int>(type.bytes(), std::min<int>(instruction.size, 4));
      for (const int lane : LanesOf(access.lanes)) {
        const std::uint32_t element = (access.offset(lane) + 4 * word) / type.bytes();
        const std::uint32_t offset = element * type.bytes();
        // Compilers load small members, used or not, and their padding as one integer.
        if (type.is_real() ? bytes.has(offset, type.bytes()) : has_any(bytes, offset, width))
          continue;
        taint.set(lane, origin(access.step, lane, &region, element));
        taint.origins[lane].may_be_padding = !type.is_real() && bytes.has(offset / 16 * 16, 1);
      }
    }
    return taint;
  }

  void write(const Access& access, int word, Taint value) {
    const Region& region = access.region;
    // Taints are kept by whole words, which padding may share with a member.
    for (const int lane :
         LanesOf(region.space == Space::global || access.shape.size < 4 ? value.lanes : 0)) {
      if (value.origins[lane].is_copy && value.origins[lane].may_be_padding)
        value.lanes &= ~lane_bit(lane);
    }
    if (region.space == Space::global) {
      return report(access.step, value, "is stored in global memory", true);
    }
    if (stored_.empty() && value.lanes == 0) return;
    for (const int lane : LanesOf(access.lanes)) {
      const char* key = word_of(access, lane, word);
      if (has_lane(value.lanes, lane)) {
        stored_[key] = value.origins[lane];
      } else {
        stored_.erase(key);
      }
    }
  }

  void report(const Step& step, const Taint& taint, const char* use, bool only_copies = false) {
    if (taint.lanes == 0) return;
    const int lane = first_lane(taint.lanes);
    const Origin& from = taint.origins[lane];
    const Kind kind = from.region != nullptr ? Kind::uninitialized : Kind::undefined;
    // A struct's padding is never written, and is copied with the rest.
    const bool is_local = from.region != nullptr && from.region->space == Space::local;
    const Severity severity =
        is_local && only_copies && from.is_copy ? Severity::hint : Severity::error;
    if (!findings_.wants(kind, severity, from.line, step.instruction.line)) return;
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
    findings_.add(kind, severity,
                  "a value from " + (is_local ? "a local array" : region_name(*from.region)) +
                      " that was never written is used",
                  is_local
                      ? "A local array does not start at zero. Declare it with = {} to clear it."
                  : from.region->space == Space::shared
                      ? "Shared memory does not start at zero. Check the index that is read. If it "
                        "is right, threads that have no data must still "
                        "fill their places."
                      : "Device memory does not start at zero. Set it first, for example with "
                        "cudaMemset.",
                  {{reads + "element " + std::to_string(from.place), from.line}, used});
  }

  Findings& findings_;
  WrittenMemory written_;
  std::vector<std::vector<Taint>> rows_;            // by warp; empty until it is traced
  std::unordered_map<const char*, Origin> stored_;  // shared and local words
};

}  // namespace

std::unique_ptr<Observer> check_undefined_values(Findings& findings) {
  return std::make_unique<UndefinedValueChecker>(findings);
}

}  // namespace parlabs::gpusim
