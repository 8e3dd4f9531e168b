// A simulated GPU with every checker and counter attached.
#pragma once

#include <deque>
#include <memory>
#include <string_view>
#include <vector>

#include "gpusim/checks/counters.hpp"
#include "gpusim/checks/findings.hpp"
#include "gpusim/machine/execute.hpp"

namespace parlabs::gpusim {

struct LaunchReport {
  enum class Ending : std::uint8_t { completed, refused, stopped };

  Ending ending;
  std::vector<Finding> findings;
  Counts counts{};
};

// One side of a copy: a place in a region of the device or, with no region, in the host's memory.
struct Place {
  const Region* region;
  std::uint64_t address;
};

class Simulator {
 public:
  explicit Simulator(std::uint64_t work_limit = default_work_limit);

  // Throws Malformed or Unsupported.
  const Module& load(std::span<const std::string_view> texts, const KeptByHost& kept = {},
                     Code code = Code::simplified);
  const Module& load(std::string_view ptx) { return load({&ptx, 1}); }

  // Adds an observer, which must outlive the simulator's launches.
  void watch(Observer& observer) { observers_.add(observer); }
  void follow_with(Follower& follower) { watch(*(follower_ = &follower)); }

  DeviceMemory& memory() { return memory_; }
  Services& services() { return services_; }
  void release(Region& region);

  // The bytes must lie inside their regions.
  void copy(Place to, Place from, std::uint64_t size);
  void fill(Place to, int byte, std::uint64_t size);

  LaunchReport launch(const Launch& launch);

 private:
  std::uint64_t work_limit_;
  DeviceMemory memory_;
  std::deque<Module> modules_;
  Findings findings_;
  Counters counters_;
  std::array<std::unique_ptr<Observer>, 6> checkers_;
  Observers observers_;
  Follower* follower_ = nullptr;
  Services services_{memory_, observers_};
};

}  // namespace parlabs::gpusim
