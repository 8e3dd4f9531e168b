// What a checker keeps for each region, found in the time of one comparison.
#pragma once

#include <array>
#include <unordered_map>

#include "gpusim/machine/memory.hpp"

namespace parlabs::gpusim {

// A State is made from the size of its region, on first use.
template <class State>
class ByRegion {
 public:
  State& operator[](const Region& region) {
    Recent& recent = recent_[place_of(region)];
    if (recent.region != &region) recent = {&region, &find(region)};
    return *recent.state;
  }

  void erase(const Region& region) {
    recent_[place_of(region)] = {};
    all_.erase(&region);
  }

  void clear() {
    recent_ = {};
    all_.clear();
  }

 private:
  struct Recent {
    const Region* region = nullptr;
    State* state = nullptr;
  };

  static std::size_t place_of(const Region& region) {
    return reinterpret_cast<std::uint64_t>(&region) * 0x9E3779B97F4A7C15 >> 57;
  }

  [[gnu::noinline]] State& find(const Region& region) {
    return all_.try_emplace(&region, region.size).first->second;
  }

  std::array<Recent, 128> recent_{};
  std::unordered_map<const Region*, State> all_;
};

}  // namespace parlabs::gpusim
