#include "gpusim/machine/arithmetic.hpp"

#include <cfenv>

#ifdef __x86_64__
#include <xmmintrin.h>
#endif

#include "gpusim/machine/operations.hpp"
#include "gpusim/machine/routines.hpp"

namespace parlabs::gpusim {
namespace {

using namespace routines;

void call_library(const Computation& computation, Registers registers, Mask lanes) {
  const Instruction& instruction = *computation.instruction;
  const LibraryFunction function = instruction.library;
  const auto& in = instruction.in;
  std::array<uint64_t, 4> operands{};
  if (in[0].rows == 1 && in[1].rows == 0 && instruction.out[0].rows == 1) {  // such as exp2f
    const Row& arguments = registers[in[0]];
    Row& results = registers[instruction.out[0]];
    for (const int lane : LanesOf(lanes)) {
      operands[0] = arguments[lane];
      results[lane] = function(operands);
    }
    return;
  }
  for (const int lane : LanesOf(lanes)) {
    for (std::size_t i = 0; i < operands.size() && in[i].rows != 0; ++i) {
      operands[i] = registers.value(in[i], lane);
    }
    registers.set(instruction.out[0], lane, function(operands));
  }
}

void do_nothing(const Computation& /*computation*/, Registers /*registers*/, Mask /*lanes*/) {}

Mask give_all_lanes(const Computation* /*ending*/, Registers /*registers*/, Mask /*lanes*/) {
  return all_lanes;
}

void set_rounding(const Computation& computation, Registers /*registers*/, Mask /*lanes*/) {
  const Instruction& instruction = *computation.instruction;
#ifdef __x86_64__
  // Every expf comes here twice, and most of fesetround's time goes to the x87 unit.
  static_assert(FE_DOWNWARD << 3 == _MM_ROUND_DOWN);
  _MM_SET_ROUNDING_MODE(instruction.offset << 3);
#else
  std::fesetround(static_cast<int>(instruction.offset));
#endif
}

// The tables below read best with one line an operation.
// clang-format off
using namespace operations;

template <class T>
Routine on_bits(Op op) {
  switch (op) {
    case Op::move: return lanewise<move<T>>();
    case Op::select: return lanewise<operations::select<T>>();
    case Op::bit_and: return lanewise<bit_and<T>>();
    case Op::bit_or: return lanewise<bit_or<T>>();
    case Op::bit_xor: return lanewise<bit_xor<T>>();
    case Op::shift_left: return lanewise<shift_left<T>>();
    case Op::count_ones: return lanewise<count_ones<T>>();
    case Op::count_leading_zeros: return lanewise<count_leading_zeros<T>>();
    case Op::reverse_bits: return lanewise<reverse_bits<T>>();
    case Op::insert_bits: return lanewise<insert_bits<T>>();
    case Op::permute_bytes: return lanewise<permute_bytes>();
    case Op::funnel_left: return lanewise<funnel_left>();
    case Op::funnel_right: return lanewise<funnel_right>();
    case Op::library_call: return run_and_go_on<call_library>;
    case Op::set_rounding: return run_and_go_on<set_rounding>;
    case Op::nothing: return run_and_go_on<do_nothing>;
    default: return nullptr;
  }
}

template <class T>
Routine on_integers(Op op) {
  switch (op) {
    case Op::multiply_high: return lanewise<multiply_high<T>>();
    case Op::multiply_wide: return lanewise<multiply_wide<T>>();
    case Op::remainder: return lanewise<operations::remainder<T>>();
    case Op::shift_right: return lanewise<shift_right<T>>();
    case Op::extract_bits: return lanewise<extract_bits<T>>();
    default: return on_bits<BitsOf<T>>(op);
  }
}

template <class T>
Routine on_reals(Op op) {
  switch (op) {
    case Op::round_nearest: return lanewise<round_nearest<T>>();
    case Op::round_zero: return lanewise<round_zero<T>>();
    case Op::round_down: return lanewise<round_down<T>>();
    case Op::round_up: return lanewise<round_up<T>>();
    case Op::saturate: return lanewise<saturate<T>>();
    case Op::flush_subnormal: return lanewise<flush_subnormal<T>>();
    case Op::copy_sign: return lanewise<copy_sign<T>>();
    case Op::square_root: return lanewise<square_root<T>>();
    case Op::power_of_two: return lanewise<power_of_two>();
    default: return on_bits<BitsOf<T>>(op);
  }
}

template <class T>
Routine on_numbers(const Instruction& instruction) {
  using Wrapping = std::conditional_t<std::integral<T>, BitsOf<T>, T>;
  switch (instruction.op) {
    case Op::add: return lanewise<add<Wrapping>>();
    case Op::subtract: return lanewise<subtract<Wrapping>>();
    case Op::multiply: return lanewise<multiply<Wrapping>>();
    case Op::multiply_add: return lanewise<multiply_add<Wrapping>>();
    case Op::negate: return lanewise<negate<Wrapping>>();
    case Op::divide: return lanewise<divide<T>>();
    case Op::absolute: return lanewise<absolute<T>>();
    case Op::minimum: return lanewise<minimum<T>>();
    case Op::maximum: return lanewise<maximum<T>>();
    case Op::compare: return comparison_for(instruction);
    case Op::convert:
      return by_type(instruction.source_type, []<class From>(From) {
        return lanewise<convert<std::conditional_t<std::integral<From>, Wrapping, T>, From>>();
      });
    default: break;
  }
  if constexpr (std::integral<T>) {
    return on_integers<T>(instruction.op);
  } else {
    return on_reals<T>(instruction.op);
  }
}

// clang-format on

}  // namespace

Computation computation_for(const Instruction& instruction) {
  const Routine fast = fast_routine_for(instruction);
  const Routine found = fast != nullptr ? fast : by_type(instruction.type, [&]<class T>(T) {
    return on_numbers<T>(instruction);
  });
  const auto& in = instruction.in;
  return {found,
          &instruction,
          byte_of(instruction.out[0]),
          {byte_of(in[0]), byte_of(in[1]), byte_of(in[2]), byte_of(in[3])},
          instruction.fills_all_lanes ? all_lanes : 0};
}

Computation ending() {
  return {give_all_lanes};
}

void compute_alone(const Computation& computation, Registers registers, Mask lanes) {
  const std::array both{computation, ending()};
  compute(both.data(), registers, lanes);
}

}  // namespace parlabs::gpusim
