#include "gpusim/machine/services.hpp"

#include <algorithm>

#include "gpusim/machine/limits.hpp"

namespace parlabs::gpusim {
namespace {

constexpr std::uint64_t heap_gap = 1024;
constexpr std::uint64_t longest_sleep = 1'000'000;  // the PTX ISA's
constexpr std::uint64_t most_repeats = 4096;

std::uint64_t on_the_heap(std::uint64_t size) {
  return size / 16 * 16 + 16;
}

}  // namespace

void Services::launch_began(const Launch& launch) {
  launch_ = &launch;
  ++launches_;
  last_reading_ = nullptr;
}

void Services::block_began(const Block& block) {
  block_ = block.index;
  if (!barriers_.empty()) barriers_.clear();
}

void Services::run(const Step& step, std::uint64_t instructions) {
  const Instruction& instruction = step.instruction;
  const auto service = static_cast<Service>(instruction.mode);
  if (service == Service::clock) hurry_a_busy_wait(instruction);
  for (const int lane : LanesOf(step.lanes)) {
    step.registers.set(instruction.out[0], lane, answer(step, lane, instructions));
  }
}

std::uint64_t Services::answer(const Step& step, int lane, std::uint64_t instructions) {
  const auto operand = [&](int index) {
    return step.registers.value(step.instruction.in[index], lane);
  };
  switch (static_cast<Service>(step.instruction.mode)) {
    case Service::clock:  // a warp's instruction takes a cycle, and a cycle a nanosecond
      return cycles_ + instructions;
    case Service::sleep:
      if (lane == first_lane(step.lanes)) cycles_ += std::min(operand(0), longest_sleep);
      break;
    case Service::launch_number:
      return launches_;
    case Service::shared_bytes:
      return launch_->module.static_shared_bytes(launch_->kernel) + launch_->dynamic_shared_bytes;
    case Service::multiprocessor:
      return block_ % limits::multiprocessors;
    case Service::multiprocessors:
      return limits::multiprocessors;
    case Service::is_in_space:
      return space_of(operand(0)) == step.instruction.space ? ~0U : 0;
    case Service::allocate:
      return allocate(operand(0));
    case Service::release:
      release(step, lane, operand(0));
      break;
    case Service::arrive:
      return arrive(step, lane, operand(0), operand(1));
    case Service::has_opened:
      if (barriers_[flag_of(operand(0))].openings == operand(1)) break;
      observers_.tell(&Observer::heard, step, flag_of(operand(0)));
      return ~0U;
  }
  return 0;
}

// The longer one instruction alone reads the clock, the faster it runs. A wait of a second then
// takes some thousand rounds, and a loop that reads it before and after its work is not disturbed.
void Services::hurry_a_busy_wait(const Instruction& reading) {
  repeated_readings_ =
      &reading == last_reading_ ? std::min(repeated_readings_ + 1, most_repeats) : 0;
  last_reading_ = &reading;
  constexpr std::uint64_t warps_in_a_block = 32;  // each of which may come by once
  const std::uint64_t rounds = repeated_readings_ - std::min(repeated_readings_, warps_in_a_block);
  cycles_ += rounds * rounds;
}

Space Services::space_of(std::uint64_t address) {
  for (const Space space : {Space::parameter, Space::local, Space::shared}) {
    if (address >= window_of(space)) return space;
  }
  const Region* region = memory_.nearest(address);
  return region != nullptr ? region->space : Space::global;
}

std::uint64_t Services::allocate(std::uint64_t size) {
  if (size > heap_limit || heap_bytes_ + on_the_heap(size) > heap_limit) return 0;
  Region* region = memory_.allocate(size, false, heap_gap);
  if (region == nullptr) return 0;
  heap_bytes_ += on_the_heap(size);
  heap_[region->address] = region;
  return region->address;
}

void Services::release(const Step& step, int lane, std::uint64_t address) {
  if (address == 0) return;
  const auto found = heap_.extract(address);
  if (!found) {
    throw Stop{Stop::Reason::trap, step.instruction.line, step.warp.thread(lane),
               "free or delete of a pointer that is not from malloc or new in a kernel, or was "
               "freed before\nOne thread frees each allocation, once. Memory from cudaMalloc goes "
               "back through cudaFree."};
  }
  Region& region = *found.mapped();
  heap_bytes_ -= on_the_heap(region.size);
  observers_.tell(&Observer::discarded, region);
  region.bytes = {};
}

// A warp counts as 32 threads, once all its lanes that are left have come.
std::uint32_t Services::arrive(const Step& step, int lane, std::uint64_t name,
                               std::uint32_t threads) {
  Barrier& barrier = barriers_[flag_of(name)];
  const std::uint32_t openings = barrier.openings;
  Mask& waiting = barrier.waiting[step.warp.index];
  waiting |= lane_bit(lane);
  if ((step.warp.alive & ~waiting) != 0) return openings;
  waiting = 0;
  observers_.tell(&Observer::signalled, step, flag_of(name));
  if ((barrier.threads += warp_size) >= threads) {
    barrier.threads = 0;
    ++barrier.openings;
  }
  return openings;
}

}  // namespace parlabs::gpusim
