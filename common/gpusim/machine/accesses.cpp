#include "gpusim/machine/accesses.hpp"

#include <algorithm>
#include <cstring>

#include "driver/value.hpp"
#include "gpusim/machine/atomics.hpp"
#include "gpusim/machine/transfers.hpp"

namespace parlabs::gpusim {

AddressSpace::AddressSpace(DeviceMemory& device, const Launch& launch, const Block& block,
                           const Observers& observers)
    : device_(device),
      block_(block),
      observers_(observers),
      arguments_(launch.arguments),
      run_(Vectorized<run>::best()),
      run_located_(Vectorized<run_located>::best()),
      habits_(std::min(launch.module.program.code.size(), habit_count)) {
  arguments_.resize(launch.kernel.argument_bytes);
  for (const auto [offset, size] : launch.kernel.parameters) {
    parameters_.push_back({.space = Space::parameter,
                           .address = window_of(Space::parameter) + parameter_address(offset),
                           .size = size,
                           .bytes = Zeroed<char>(size)});
    arguments_.copy(parameters_.back().bytes.data(), size, offset);
  }
}

const Region* AddressSpace::nearest(const Warp& warp, std::uint64_t address) {
  const auto is_near = [address](Space space) {
    constexpr std::uint64_t reach = 1ULL << 40;
    return address - window_of(space) + reach < 2 * reach;
  };
  if (is_near(Space::shared)) {
    const std::uint64_t offset = address - window_of(Space::shared) - shared_spacing / 2;
    return &block_.shared[std::min(offset / shared_spacing, block_.shared.size() - 1)];
  }
  if (is_near(Space::local)) return &warp.local;
  if (!is_near(Space::parameter) || parameters_.empty()) return device_.nearest(address);
  return &*std::find_if(parameters_.begin(), parameters_.end() - 1, [&](const Region& parameter) {
    return address < parameter.address + parameter.size + parameter_spacing / 2;
  });
}

void AddressSpace::run(AddressSpace& self, const Step& step, Habit& habit) {
  if (habit.instruction != &step.instruction) [[unlikely]] {
    return vectorized<run_afresh>(self, step, habit);
  }
  if (habit.passing != 0) [[unlikely]] {
    return vectorized<run_passing>(self, step, habit);
  }
  std::uint32_t start = 0;
  if (!habit.fits(step, step.lanes, start)) [[unlikely]] {
    return vectorized<run_reshaped>(self, step, habit);
  }
  const Region& region = habit.region_for(step.warp);
  if (step.instruction.op != Op::load) {
    prefetch_scattered(&region.bytes[start], *habit.shape, step.lanes);
  }
  self.tell_and_perform({step, region, step.lanes, *habit.shape, start, true}, habit.watchers);
}

void AddressSpace::run_passing(AddressSpace& self, const Step& step, Habit& habit) {
  const Region& region = habit.region_for(step.warp);
  Shape& shape = self.outline_;
  std::uint32_t start = 0;
  --habit.passing;
  if (!habit.addressing.outline(step, region, shape, start)) [[unlikely]] {
    return vectorized<run_afresh>(self, step, habit);
  }
  prefetch_scattered(&region.bytes[start], shape, step.lanes);
  self.tell_and_perform({step, region, step.lanes, shape, start, true}, habit.watchers);
}

void AddressSpace::run_reshaped(AddressSpace& self, const Step& step, Habit& habit) {
  const Region& region = habit.region_for(step.warp);
  std::uint32_t start = 0;
  if (!habit.addressing.outline(step, region, self.outline_, start)) [[unlikely]] {
    return vectorized<run_afresh>(self, step, habit);
  }
  self.join_outline(step, habit, start);
  self.remember_outline(habit);
  self.tell_and_perform({step, region, step.lanes, *habit.shape, start, true}, habit.watchers);
}

// Under a mask that the data decides, each access shows another part of one shape. The outline gets
// the lanes of the last shape too, if the two agree where they overlap.
void AddressSpace::join_outline(const Step& step, const Habit& habit, std::uint32_t& start) {
  const Shape& last = *habit.shape;
  const Mask lanes = step.lanes;
  std::uint32_t last_start = 0;
  if ((last.lanes & ~lanes) == 0 || std::popcount(last.lanes & lanes) < 2 ||
      !habit.fits(step, last.lanes & lanes, last_start)) {
    return;
  }
  Row offsets;
  for (int lane = 0; lane < warp_size; ++lane) {
    offsets[lane] =
        choose(lanes, lane, start + outline_.offsets[lane], last_start + last.offsets[lane]);
  }
  outline_.outline({offsets}, lanes | last.lanes, last.size, habit.region_for(step.warp), start);
}

void AddressSpace::remember_outline(Habit& habit) {
  constexpr int of_a_new_shape = 3;
  constexpr int most_surprise = 32 * of_a_new_shape;
  const std::uint64_t known = shapes_.count();
  habit.shape = &shapes_.of(outline_);
  habit.shape_number = habit.shape->number;
  if (shapes_.count() == known) {
    habit.surprise -= habit.surprise != 0 ? 1 : 0;
  } else if (habit.surprise < most_surprise) {
    habit.surprise += of_a_new_shape;
  } else {
    habit.passing = 256;
  }
}

void AddressSpace::tell_and_perform(const Access& access, std::uint32_t watchers) const {
  observers_.tell_of(access, watchers);
  if (access.step.instruction.op == Op::atomic) return perform_atomic(access);
  transfers::perform(access);
}

void AddressSpace::run_located(AddressSpace& self, const Step& step, const Located& located) {
  self.tell_and_perform({step, *located.region, step.lanes, *located.shape, located.start, true},
                        located.watchers);
}

std::optional<Located> AddressSpace::locate_all(const Step& step) {
  const Addressing addressing(step.instruction, arguments_);
  Located located{nearest(step.warp, addressing.address(step, first_lane(step.lanes)))};
  if (located.region == nullptr ||
      outline_some(step, addressing, step.lanes, *located.region, located.start) != step.lanes) {
    return std::nullopt;
  }
  located.shape = &shapes_.of(outline_);
  located.watchers = observers_.watchers(step.instruction, *located.region);
  return located;
}

// Outlines those of `lanes` whose access is aligned and inside the region, and returns them.
Mask AddressSpace::outline_some(const Step& step, const Addressing& addressing, Mask lanes,
                                const Region& region, std::uint32_t& start) {
  if (lanes == step.lanes && addressing.outline(step, region, outline_, start)) return lanes;
  const std::uint32_t size = step.instruction.size;
  Row offsets{};
  Mask inside = 0;
  for (const int lane : LanesOf(lanes)) {
    const std::uint64_t address = addressing.address(step, lane);
    offsets[lane] = address - region.address;
    inside |= Mask{region.holds(address, size) && (offsets[lane] & (size - 1)) == 0} << lane;
  }
  if (inside != 0) outline_.outline({offsets}, inside, size, region, start);
  return inside;
}

void AddressSpace::run_afresh(AddressSpace& self, const Step& step, Habit& habit) {
  const Instruction& instruction = step.instruction;
  const Addressing addressing(instruction, self.arguments_);
  bool is_first = true;
  for (Mask left = step.lanes; left != 0;) {
    const int leader = first_lane(left);
    const std::uint64_t address = addressing.address(step, leader);
    const Region* region = self.nearest(step.warp, address);
    std::uint32_t start = 0;
    const Mask lanes =
        region != nullptr ? self.outline_some(step, addressing, left, *region, start) : 0;
    if (!has_lane(lanes, leader)) {
      self.observers_.tell(&Observer::refused, BadAccess{step, leader, address, region});
      for (const Slot out : instruction.out) {
        step.registers.set(out, leader, std::uint64_t{poison_word} << 32 | poison_word);
      }
      left &= left - 1;
      continue;
    }
    if (habit.instruction != &instruction) habit = {&instruction, addressing};
    if (habit.region != region) habit.watchers = self.observers_.watchers(instruction, *region);
    habit.region = region;
    self.remember_outline(habit);
    self.tell_and_perform({step, *region, lanes, *habit.shape, start, is_first}, habit.watchers);
    is_first = false;
    left &= ~lanes;
  }
}

void AddressSpace::load_fixed(const Step& step) const {
  const Instruction& instruction = step.instruction;
  if (instruction.op == Op::frame_address) {
    return step.broadcast(instruction.out[0], step.frame.local_address + instruction.offset);
  }
  for (int word = 0; word * 4 < instruction.size; ++word) {
    std::uint32_t value = 0;
    std::memcpy(&value, &arguments_[instruction.offset + 4 * word],
                std::min<std::size_t>(instruction.size, 4));
    step.broadcast(instruction.out[word], value);
  }
}

std::string AddressSpace::read(const Warp& warp, int lane, std::uint64_t address,
                               std::optional<std::size_t> count) {
  const Region* region = nearest(warp, address);
  std::string bytes;
  for (; region != nullptr && region->holds(address, 1) && bytes.size() != count; ++address) {
    const char byte = *region->place_of(address - region->address, lane);
    if (!count && byte == '\0') break;
    bytes += byte;
  }
  return bytes;
}

}  // namespace parlabs::gpusim
