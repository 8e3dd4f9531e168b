// Runs loads, stores and atomics, in every state space.
#pragma once

#include <optional>

#include "gpusim/machine/addressing.hpp"
#include "gpusim/machine/events.hpp"

namespace parlabs::gpusim {

// Where all the lanes of an access go, and the observers that watch it.
struct Located {
  const Region* region = nullptr;
  const Shape* shape = nullptr;
  std::uint32_t start = 0;
  std::uint32_t watchers = 0;
};

// All the memory that a block's threads can address.
class AddressSpace {
 public:
  AddressSpace(DeviceMemory& device, const Launch& launch, const Block& block,
               const Observers& observers);

  void access(const Step& step, std::uint32_t pc) { run_(*this, step, habits_[pc % habit_count]); }

  // None unless all lanes go to one region. The shape may change with the next access.
  std::optional<Located> locate_all(const Step& step);
  // The step may have only some of the lanes that were located.
  void access(const Step& step, const Located& located) { run_located_(*this, step, located); }

  // Op::load_argument or Op::frame_address.
  void load_fixed(const Step& step) const;

  // So many bytes from a generic address, or those before a 0. They end with its region.
  std::string read(const Warp& warp, int lane, std::uint64_t address,
                   std::optional<std::size_t> count = std::nullopt);

 private:
  // What an instruction accessed last. It mostly does the same again, at another start.
  struct Habit {
    const Instruction* instruction = nullptr;
    Addressing addressing{};
    const Region* region = nullptr;
    const Shape* shape = nullptr;
    std::uint64_t shape_number = 0;  // since another one may take its place
    std::uint32_t watchers = 0;
    std::uint16_t surprise = 0;  // grows with each new shape, and shrinks with each known one
    std::uint16_t passing = 0;   // for so many accesses, it is not expected to repeat a shape

    // Each warp has its own local memory.
    const Region& region_for(const Warp& warp) const {
      return region->space == Space::local ? warp.local : *region;
    }
    bool fits(const Step& step, Mask lanes, std::uint32_t& start) const {
      return shape->number == shape_number &&
             addressing.fit(step, lanes, region_for(step.warp), *shape, start);
    }
  };
  static constexpr std::size_t habit_count = 1024;

  static void run(AddressSpace& self, const Step& step, Habit& habit);
  static void run_located(AddressSpace& self, const Step& step, const Located& located);
  static void run_passing(AddressSpace& self, const Step& step, Habit& habit);
  static void run_reshaped(AddressSpace& self, const Step& step, Habit& habit);
  static void run_afresh(AddressSpace& self, const Step& step, Habit& habit);
  Mask outline_some(const Step& step, const Addressing& addressing, Mask lanes,
                    const Region& region, std::uint32_t& start);
  void join_outline(const Step& step, const Habit& habit, std::uint32_t& start);
  void remember_outline(Habit& habit);
  void tell_and_perform(const Access& access, std::uint32_t watchers) const;
  const Region* nearest(const Warp& warp, std::uint64_t address);

  DeviceMemory& device_;
  const Block& block_;
  const Observers& observers_;
  std::string arguments_;
  decltype(&run) run_;
  decltype(&run_located) run_located_;
  std::vector<Region> parameters_;
  Shapes shapes_;
  Shape outline_;  // of the access at hand
  std::vector<Habit> habits_;
};

}  // namespace parlabs::gpusim
