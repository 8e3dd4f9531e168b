#include "gpusim/machine/accesses.hpp"

#include <algorithm>
#include <cstring>

#include "driver/value.hpp"
#include "gpusim/machine/operations.hpp"
#include "gpusim/ptx/half.hpp"

namespace parlabs::gpusim {
namespace {

std::uint64_t address_in(const Step& step, int lane) {
  const Instruction& instruction = step.instruction;
  const std::uint64_t address = step.registers.value(instruction.in[0], lane) + instruction.offset;
  if (instruction.in[0].rows == 2) return address;
  return window_of(instruction.space) + static_cast<std::uint32_t>(address);
}

// Fills in every lane's offset. Returns the lanes whose access is aligned and inside the region.
Mask locate(const Step& step, const Region& region, Row& offsets) {
  const Instruction& instruction = step.instruction;
  const std::uint32_t size = instruction.size;
  if (!region.holds(region.address, size)) return 0;
  const std::uint32_t last = region.size - size;
  const Row* base = step.registers.rows(instruction.in[0]);
  const std::uint64_t shift = instruction.offset - region.address;
  const auto shift_low = static_cast<std::uint32_t>(shift);
  const auto shift_high = static_cast<std::uint32_t>(shift >> 32);
  // Bitwise operators, since && would keep the loop from becoming vector code.
  const std::uint32_t check_high = instruction.in[0].rows == 2 ? ~0U : 0;
  const Row& high = base[instruction.in[0].rows - 1];
  Row found;
  const Mask inside = lanes_where([&](int lane) {
    const std::uint32_t low = found[lane] = base[0][lane] + shift_low;
    const std::uint32_t beyond = high[lane] + shift_high + std::uint32_t{low < shift_low};
    return ((beyond & check_high) | (low & (size - 1)) | std::uint32_t{low > last}) == 0;
  });
  offsets = found;
  return inside;
}

// Whether the step's lanes lie in the region in this shape. If so, sets `start`.
bool fits(const Step& step, const Region& region, const Shape& shape, std::uint32_t& start) {
  const Instruction& instruction = step.instruction;
  if (shape.lanes != step.lanes || shape.size != instruction.size) return false;
  const int leader = first_lane(step.lanes);
  const Row* base = step.registers.rows(instruction.in[0]);
  const std::uint32_t low = base[0][leader] - shape.offsets[leader];
  const auto low_differences = [&](int lane) {
    return (base[0][lane] - shape.offsets[lane]) ^ low;
  };
  std::uint64_t address = low + instruction.offset;
  if (instruction.in[0].rows == 2) {
    const std::uint32_t high = base[1][leader];
    const bool wraps = low > ~shape.extent;
    if (wraps || any_bits([&](int lane) {
          return (low_differences(lane) | (base[1][lane] ^ high)) & shape.active[lane];
        })) {
      return false;
    }
    address += std::uint64_t{high} << 32;
  } else {
    if (any_bits([&](int lane) { return low_differences(lane) & shape.active[lane]; }))
      return false;
    address = window_of(instruction.space) + static_cast<std::uint32_t>(address);
  }
  start = address - region.address;
  return region.holds(address, shape.extent) && (address & ((shape.size - 1) | 3)) == 0;
}

template <class Unit>
std::uint32_t unit_at(const char* bytes) {
  Unit value;
  std::memcpy(&value, bytes, sizeof(Unit));
  return value;
}

// These move one word of each lane's access, or less. `start` is the place of the lowest, and each
// lane has `share` bytes to itself.
template <class Unit>
void load(Row& to, const char* start, const Shape& shape, std::uint64_t share) {
  if (shape.lanes == all_lanes) {
#pragma GCC unroll 32
    for (int lane = 0; lane < warp_size; ++lane) {
      to[lane] = unit_at<Unit>(start + lane * share + shape.offsets[lane]);
    }
    return;
  }
  for (const int lane : LanesOf(shape.lanes)) {
    to[lane] = unit_at<Unit>(start + lane * share + shape.offsets[lane]);
  }
}

template <class Unit>
void load(Row& to, char* start, const Shape& shape) {
  if (shape.form == Shape::Form::scattered) return load<Unit>(to, start, shape, 0);
  if (shape.form == Shape::Form::runs && shape.lanes == all_lanes) {
    return load_runs(to, start, shape);
  }
  Row values;
  if (shape.form == Shape::Form::runs) {
    load_runs(values, start, shape);
    return assign(to, values, shape.lanes);
  }
#pragma GCC unroll 4
  for (int group = 0; group < 4; ++group) {
    const std::uint32_t value = unit_at<Unit>(start + shape.groups[group]);
    for (int lane = 0; lane < 8; ++lane) values[8 * group + lane] = value;
  }
  assign(to, values, shape.lanes);
}

template <class Unit>
void store(Row& from, char* start, const Shape& shape, std::uint64_t share) {
  if (share == 0 && shape.form == Shape::Form::runs && !shape.has_holes) {
    return store_runs(from, start, shape);
  }
  for (const int lane : LanesOf(shape.lanes)) {
    std::memcpy(start + lane * share + shape.offsets[lane], &from[lane], sizeof(Unit));
  }
}

template <class Unit>
void transfer(const Access& access, int word = 0) {
  const Instruction& instruction = access.step.instruction;
  const Registers& registers = access.step.registers;
  const std::uint64_t share = access.region.space == Space::local ? access.region.size : 0;
  char* start = &access.region.bytes[access.start + 4 * word];
  if (instruction.op == Op::store) {
    store<Unit>(registers[instruction.in[word + 1]], start, access.shape, share);
  } else if (share == 0) {
    load<Unit>(registers[instruction.out[word]], start, access.shape);
  } else {
    load<Unit>(registers[instruction.out[word]], start, access.shape, share);
  }
}

// In global memory, a GPU's atomic sum of floats knows no subnormal numbers.
template <class Real>
Real atomic_sum(Real a, Real b, Space space) {
  using operations::flush_subnormal;
  if (sizeof(Real) == 8 || space != Space::global) return a + b;
  return flush_subnormal(flush_subnormal(a) + flush_subnormal(b));
}

template <class Bits, class Signed, class Real>
Bits updated(const Access& access, Atomic operation, Bits old, Bits operand, Bits replacement) {
  const Instruction& instruction = access.step.instruction;
  const bool is_lower =
      instruction.type.is_signed() ? Signed(operand) < Signed(old) : operand < old;
  // clang-format off
  switch (operation) {
    case Atomic::add:
      if constexpr (sizeof(Bits) == sizeof(Real)) {
        if (instruction.type.is_real()) return std::bit_cast<Bits>(atomic_sum(std::bit_cast<Real>(old), std::bit_cast<Real>(operand), access.region.space));
      }
      return old + operand;
    case Atomic::minimum: return is_lower ? operand : old;
    case Atomic::maximum: return is_lower ? old : operand;
    case Atomic::increment: return old >= operand ? 0 : old + 1;
    case Atomic::decrement: return old == 0 || old > operand ? operand : old - 1;
    case Atomic::bit_and: return old & operand;
    case Atomic::bit_or: return old | operand;
    case Atomic::bit_xor: return old ^ operand;
    case Atomic::add_halves: return add_halves(old, operand);
    case Atomic::exchange: return operand;
    case Atomic::compare_and_swap: return old == operand ? replacement : old;
  }
  // clang-format on
  return old;
}

template <class Bits, class Signed, class Real>
void update(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  const Registers registers = access.step.registers;
  const Slot operands = instruction.in[1];
  const Slot replacements = instruction.in[2];
  const Slot results = instruction.out[0];
  const auto update_lanes = [&](Atomic operation) {
    for (const int lane : LanesOf(access.lanes)) {
      char* bytes = access.bytes(lane);
      Bits old;
      std::memcpy(&old, bytes, sizeof(Bits));
      const Bits result =
          updated<Bits, Signed, Real>(access, operation, old, registers.value(operands, lane),
                                      registers.value(replacements, lane));
      std::memcpy(bytes, &result, sizeof(Bits));
      if (results.rows != 0) registers.set(results, lane, old);
    }
  };
  // Sums get a loop of their own, with no choice in it.
  const auto operation = static_cast<Atomic>(instruction.mode);
  operation == Atomic::add ? update_lanes(Atomic::add) : update_lanes(operation);
}

void perform_any(const Access& access) {
  const std::uint32_t size = access.step.instruction.size;
  if (access.step.instruction.op == Op::atomic) {
    if (size == 2) return update<std::uint16_t, std::int16_t, float>(access);
    return size == 4 ? update<std::uint32_t, std::int32_t, float>(access)
                     : update<std::uint64_t, std::int64_t, double>(access);
  }
  if (size == 1) return transfer<std::uint8_t>(access);
  if (size == 2) return transfer<std::uint16_t>(access);
  for (std::uint32_t word = 0; word < size / 4; ++word) transfer<std::uint32_t>(access, word);
}

void perform(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  if (instruction.size != 4 || instruction.op == Op::atomic ||
      access.region.space == Space::local) {
    return vectorized<perform_any>(access);
  }
  transfer<std::uint32_t>(access);
}

}  // namespace

AddressSpace::AddressSpace(DeviceMemory& device, const Launch& launch, const Block& block,
                           const Observers& observers)
    : device_(device),
      block_(block),
      observers_(observers),
      arguments_(launch.arguments),
      run_(Vectorized<run>::best()),
      run_located_(Vectorized<run_located>::best()) {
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
  if (habit.instruction == &step.instruction) {
    const Region& region = habit.region->space == Space::local ? step.warp.local : *habit.region;
    if (std::uint32_t start = 0; fits(step, region, *habit.shape, start)) {
      return run_located(self, step, {&region, habit.shape, start, habit.watchers});
    }
  }
  vectorized<run_afresh>(self, step, habit);
}

void AddressSpace::run_located(const AddressSpace& self, const Step& step, const Located& located) {
  const Access access{step, *located.region, step.lanes, *located.shape, located.start, true};
  self.observers_.tell_of(access, located.watchers);
  perform(access);
}

std::optional<Located> AddressSpace::locate_all(const Step& step) {
  Located located{nearest(step.warp, address_in(step, first_lane(step.lanes)))};
  Row offsets;
  if (located.region == nullptr ||
      (step.lanes & ~vectorized<locate>(step, *located.region, offsets)) != 0) {
    return std::nullopt;
  }
  located.shape = &shapes_.of(offsets, step.lanes, step.instruction.size, located.start);
  located.watchers = observers_.watchers(step.instruction, *located.region);
  return located;
}

void AddressSpace::run_afresh(AddressSpace& self, const Step& step, Habit& habit) {
  const Instruction& instruction = step.instruction;
  bool is_first = true;
  for (Mask left = step.lanes; left != 0;) {
    const int leader = first_lane(left);
    const std::uint64_t address = address_in(step, leader);
    const bool is_as_before = habit.instruction == &instruction &&
                              habit.region->space != Space::local &&
                              habit.region->holds(address, 1);
    const Region* region = is_as_before ? habit.region : self.nearest(step.warp, address);
    Row offsets;
    const Mask lanes = region != nullptr ? left & locate(step, *region, offsets) : 0;
    if (!has_lane(lanes, leader)) {
      self.observers_.tell(&Observer::refused, BadAccess{step, leader, address, region});
      for (const Slot out : instruction.out) {
        step.registers.set(out, leader, std::uint64_t{poison_word} << 32 | poison_word);
      }
      left &= left - 1;
      continue;
    }
    std::uint32_t start = 0;
    const Shape& shape = self.shapes_.of(offsets, lanes, instruction.size, start);
    habit = {&instruction, region, &shape,
             is_as_before ? habit.watchers : self.observers_.watchers(instruction, *region)};
    const Access access{step, *region, lanes, shape, start, is_first};
    self.observers_.tell_of(access, habit.watchers);
    perform(access);
    is_first = false;
    left &= ~lanes;
  }
}

void AddressSpace::load_argument(const Step& step) const {
  const Instruction& instruction = step.instruction;
  for (int word = 0; word * 4 < instruction.size; ++word) {
    std::uint32_t value = 0;
    std::memcpy(&value, &arguments_[instruction.offset + 4 * word],
                std::min<std::size_t>(instruction.size, 4));
    Row values;
    values.fill(value);
    assign(step.registers[instruction.out[word]], values, step.lanes);
  }
}

std::string_view AddressSpace::bytes_from(const Warp& warp, int lane, std::uint64_t address) {
  const Region* region = nearest(warp, address);
  if (region == nullptr || !region->holds(address, 1)) return {};
  return {region->share_of(lane) + (address - region->address),
          region->address + region->size - address};
}

}  // namespace parlabs::gpusim
