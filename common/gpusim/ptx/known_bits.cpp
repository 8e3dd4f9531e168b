#include "gpusim/ptx/known_bits.hpp"

#include <algorithm>
#include <bit>

#include "gpusim/ptx/decoder.hpp"

namespace parlabs::gpusim {
namespace {

KnownBits within(std::uint32_t mask, std::uint32_t value) {
  return {mask, value & mask};
}

std::uint32_t lowest(std::uint32_t count) {
  return count < 32 ? (1U << count) - 1 : ~0U;
}

std::uint32_t zeros(KnownBits a) {
  return a.mask & ~a.value;
}

KnownBits either(KnownBits a, KnownBits b) {
  return within(a.mask & b.mask & ~(a.value ^ b.value), a.value);
}

// A carry spoils everything above the first unknown bit.
KnownBits sum(KnownBits a, KnownBits b, int sign = 1) {
  return within(lowest(std::countr_one(a.mask & b.mask)), a.value + sign * b.value);
}

KnownBits product(KnownBits a, KnownBits b) {
  const int count = std::min(std::countr_one(a.mask) + std::countr_one(zeros(b)),
                             std::countr_one(b.mask) + std::countr_one(zeros(a)));
  return within(lowest(count), a.value * b.value);
}

}  // namespace

KnownValues::KnownValues(const Program& program, const Function& function)
    : program_(program), rows_(function.rows + 1) {
  for (bool changed = true; changed;) {
    changed = false;
    for (std::uint32_t at = function.begin; at < function.end; ++at) {
      changed |= learn_from(program.code[at]);
    }
  }
}

KnownBits KnownValues::of(Slot slot) const {
  if (slot.rows == 0 || slot.bank == Bank::special) return {};
  if (slot.bank == Bank::constants) return {~0U, program_.constants[slot.row][0]};
  return rows_[slot.row].value_or(KnownBits{});
}

bool KnownValues::is_reached(Slot slot) const {
  return slot.rows == 0 || slot.bank != Bank::frame || rows_[slot.row];
}

KnownBits KnownValues::result_of(const Instruction& instruction) const {
  if (instruction.type.is_real() || instruction.source_type.is_real()) return {};
  const KnownBits a = of(instruction.in[0]);
  const KnownBits b = of(instruction.in[1]);
  const KnownBits c = of(instruction.in[2]);
  const bool b_is_a_shift = b.mask == ~0U && b.value < 32;
  // clang-format off
  switch (instruction.op) {
    case Op::move: case Op::convert: return a;
    case Op::select: return either(a, b);
    case Op::add: return sum(a, b);
    case Op::subtract: return sum(a, b, -1);
    case Op::negate: return sum({~0U, 0}, a, -1);
    case Op::multiply: case Op::multiply_wide: return product(a, b);
    case Op::multiply_add: return sum(product(a, b), c);
    case Op::bit_and: return within((a.mask & b.mask) | zeros(a) | zeros(b), a.value & b.value);
    case Op::bit_or: return within((a.mask & b.mask) | a.value | b.value, a.value | b.value);
    case Op::bit_xor: return within(a.mask & b.mask, a.value ^ b.value);
    case Op::shift_left:
      if (!b_is_a_shift) return {lowest(std::countr_one(zeros(a))), 0};
      return {a.mask << b.value | lowest(b.value), a.value << b.value};
    case Op::shift_right: return b_is_a_shift ? within(a.mask >> b.value, a.value >> b.value) : KnownBits{};
    case Op::extract_bits:
      if (!b_is_a_shift || c.mask != ~0U) return {};
      return within(a.mask >> b.value & lowest(c.value & 0xFF), a.value >> b.value);
    default: return {};
  }
  // clang-format on
}

// A register holds what any of its writers gives it, but a temporary lives within one statement.
bool KnownValues::learn_from(const Instruction& instruction) {
  const bool computes = instruction.op < Op::set_rounding;
  const bool is_ready =
      !computes || std::ranges::all_of(instruction.in, [this](Slot in) { return is_reached(in); });
  std::optional<KnownBits> result;
  if (is_ready) result = result_of(instruction);
  bool changed = false;
  for (const Slot out : instruction.out) {
    for (std::uint32_t row = out.row; row < out.row + out.rows; ++row) {
      std::optional<KnownBits>& held = rows_[row];
      if (row < temporary_rows) {
        held = result;
      } else if (result) {
        const KnownBits joined = either(held.value_or(*result), *result);
        changed |= held != joined;
        held = joined;
      }
      if (result) result = KnownBits{};  // of all but the first word
    }
  }
  return changed;
}

}  // namespace parlabs::gpusim
