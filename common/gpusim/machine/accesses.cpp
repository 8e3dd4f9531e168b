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

template <class Unit>
void transfer(const Access& access) {
  const Instruction& instruction = access.step.instruction;
  for (std::size_t word = 0; word * 4 < instruction.size; ++word) {
    char* bytes = access.region.bytes.data() + 4 * word;
    const Row& offsets = access.offsets;
    if (instruction.op == Op::load) {
      Row& to = access.step.registers[instruction.out[word]];
      for (const int lane : LanesOf(access.lanes)) {
        Unit value;
        std::memcpy(&value, bytes + offsets[lane], sizeof(Unit));
        to[lane] = value;
      }
    } else {
      const Row& from = access.step.registers[instruction.in[word + 1]];
      for (const int lane : LanesOf(access.lanes)) {
        std::memcpy(bytes + offsets[lane], &from[lane], sizeof(Unit));
      }
    }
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
Bits updated(const Access& access, Bits old, Bits operand, Bits replacement) {
  const Instruction& instruction = access.step.instruction;
  const bool is_lower =
      instruction.type.is_signed() ? Signed(operand) < Signed(old) : operand < old;
  // clang-format off
  switch (static_cast<Atomic>(instruction.mode)) {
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
  const Registers& registers = access.step.registers;
  for (const int lane : LanesOf(access.lanes)) {
    char* bytes = &access.region.bytes[access.offsets[lane]];
    Bits old;
    std::memcpy(&old, bytes, sizeof(Bits));
    const Bits result =
        updated<Bits, Signed, Real>(access, old, registers.value(instruction.in[1], lane),
                                    registers.value(instruction.in[2], lane));
    std::memcpy(bytes, &result, sizeof(Bits));
    registers.set(instruction.out[0], lane, old);
  }
}

void perform(const Access& access) {
  const std::uint32_t size = access.step.instruction.size;
  if (access.step.instruction.op == Op::atomic) {
    if (size == 2) return update<std::uint16_t, std::int16_t, float>(access);
    return size == 4 ? update<std::uint32_t, std::int32_t, float>(access)
                     : update<std::uint64_t, std::int64_t, double>(access);
  }
  if (size == 1) return transfer<std::uint8_t>(access);
  if (size == 2) return transfer<std::uint16_t>(access);
  transfer<std::uint32_t>(access);
}

}  // namespace

AddressSpace::AddressSpace(DeviceMemory& device, const Block& block, const Region& arguments,
                           const Observers& observers)
    : device_(device), block_(block), arguments_(arguments), observers_(observers) {}

const Region* AddressSpace::nearest(const Warp& warp, std::uint64_t address) {
  if (last_global_ != nullptr && last_global_->holds(address, 1)) return last_global_;
  const auto is_near = [address](Space space) {
    constexpr std::uint64_t reach = 1ULL << 40;
    return address - window_of(space) + reach < 2 * reach;
  };
  if (is_near(Space::shared)) {
    const std::uint64_t offset = address - window_of(Space::shared) - shared_spacing / 2;
    return &block_.shared[std::min(offset / shared_spacing, block_.shared.size() - 1)];
  }
  if (is_near(Space::local)) return &warp.local;
  if (is_near(Space::parameter)) return &arguments_;
  return last_global_ = device_.nearest(address);
}

void AddressSpace::access(const Step& step) {
  static const auto locate_lanes = Vectorized<locate>::best();
  bool is_first = true;
  for (Mask left = step.lanes; left != 0;) {
    const int leader = first_lane(left);
    const std::uint64_t address = address_in(step, leader);
    const Region* region = nearest(step.warp, address);
    Row offsets;
    const Mask lanes = region != nullptr ? left & locate_lanes(step, *region, offsets) : 0;
    if (!has_lane(lanes, leader)) {
      observers_.tell(&Observer::refused, BadAccess{step, leader, address, region});
      for (const Slot out : step.instruction.out) {
        step.registers.set(out, leader, std::uint64_t{poison_word} << 32 | poison_word);
      }
      left &= left - 1;
      continue;
    }
    if (region->space == Space::local) {
      for (int lane = 0; lane < warp_size; ++lane) offsets[lane] += lane * region->size;
    }
    const Access access{step, *region, lanes, offsets, is_first};
    observers_.tell(&Observer::accessing, access);
    perform(access);
    is_first = false;
    left &= ~lanes;
  }
}

void AddressSpace::load_argument(const Step& step) const {
  const Instruction& instruction = step.instruction;
  for (int word = 0; word * 4 < instruction.size; ++word) {
    std::uint32_t value = 0;
    std::memcpy(&value, &arguments_.bytes[instruction.offset + 4 * word],
                std::min<std::size_t>(instruction.size, 4));
    Row values;
    values.fill(value);
    assign(step.registers[instruction.out[word]], values, step.lanes);
  }
}

std::string_view AddressSpace::bytes_from(const Warp& warp, int lane, std::uint64_t address) {
  const Region* region = nearest(warp, address);
  if (region == nullptr || !region->holds(address, 1)) return {};
  return {region->at(address) + (region->space == Space::local ? lane * region->size : 0),
          region->address + region->size - address};
}

}  // namespace parlabs::gpusim
