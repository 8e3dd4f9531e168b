// What threads ask of the device as a whole: the time, heap memory, and named barriers.
#pragma once

#include <unordered_map>

#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

// It must be among the observers, to follow launches and blocks.
class Services : public Observer {
 public:
  Services(DeviceMemory& memory, const Observers& observers)
      : memory_(memory), observers_(observers) {}

  // An Op::service, after so many instructions of its block. Throws Stop.
  void run(const Step& step, std::uint64_t instructions);

  void launch_began(const Launch& launch) override;
  void block_began(const Block& block) override;
  void block_ended(std::uint64_t instructions) override { cycles_ += instructions; }

  std::uint64_t heap_limit = 8 << 20;  // for malloc in kernels; CUDA's default

 private:
  struct Barrier {
    std::array<Mask, 32> waiting{};  // by warp, until all its lanes are there
    std::uint32_t threads = 0;
    std::uint32_t openings = 0;
  };

  std::uint64_t answer(const Step& step, int lane, std::uint64_t instructions);
  void hurry_a_busy_wait(const Instruction& reading);
  Space space_of(std::uint64_t address);
  std::uint64_t allocate(std::uint64_t size);
  void release(const Step& step, int lane, std::uint64_t address);
  std::uint32_t arrive(const Step& step, int lane, std::uint64_t name, std::uint32_t threads);
  const char* flag_of(std::uint64_t barrier) const { return &flags_[barrier % flags_.size()]; }

  DeviceMemory& memory_;
  const Observers& observers_;
  const Launch* launch_ = nullptr;
  std::uint64_t launches_ = 0;
  std::uint64_t block_ = 0;

  std::uint64_t cycles_ = 0;  // without the instructions of the current block
  const Instruction* last_reading_ = nullptr;
  std::uint64_t repeated_readings_ = 0;

  std::unordered_map<std::uint64_t, Region*> heap_;
  std::uint64_t heap_bytes_ = 0;

  std::unordered_map<const char*, Barrier> barriers_;
  std::array<char, 16> flags_{};  // only their addresses matter
};

}  // namespace parlabs::gpusim
