#include "gpusim/runtime/simulator.hpp"

#include <cstring>

#include "gpusim/checks/checkers.hpp"

namespace parlabs::gpusim {
namespace {

char* bytes_of(Place place) {
  return place.region != nullptr ? place.region->at(place.address)
                                 : reinterpret_cast<char*>(place.address);
}

std::uint64_t offset_of(Place place) {
  return place.address - place.region->address;
}

}  // namespace

Simulator::Simulator(std::uint64_t work_limit)
    : work_limit_(work_limit), checkers_{check_addresses(findings_),
                                         check_races(findings_),
                                         check_undefined_values(findings_),
                                         check_barriers(findings_),
                                         check_member_masks(findings_),
                                         check_stops(findings_)} {
  observers_.add(services_);
  observers_.add(findings_);
  observers_.add(counters_);
  for (const auto& checker : checkers_) observers_.add(*checker);
}

const Module& Simulator::load(std::span<const std::string_view> texts, const KeptByHost& kept,
                              Code code) {
  const Module& module = modules_.emplace_back(load_module(texts, memory_, kept, code));
  for (const Region* variable : module.variables) {
    observers_.tell(&Observer::filled, *variable, 0, variable->size);
  }
  return module;
}

void Simulator::release(Region& region) {
  observers_.tell(&Observer::discarded, region);
  region.bytes = {};
}

void Simulator::copy(Place to, Place from, std::uint64_t size) {
  if (to.region != nullptr && from.region != nullptr && !from.region->host_visible) {
    observers_.tell(&Observer::copied, *to.region, offset_of(to), *from.region, offset_of(from),
                    size);
  } else if (to.region != nullptr) {
    observers_.tell(&Observer::filled, *to.region, offset_of(to), size);
  }
  std::memmove(bytes_of(to), bytes_of(from), size);
}

void Simulator::fill(Place to, int byte, std::uint64_t size) {
  observers_.tell(&Observer::filled, *to.region, offset_of(to), size);
  std::memset(bytes_of(to), byte, size);
}

LaunchReport Simulator::launch(const Launch& launch) {
  using Ending = LaunchReport::Ending;
  if (auto refusal = check_launch_shape(launch)) return {Ending::refused, {std::move(*refusal)}};
  const bool completed = execute(launch, memory_, services_, observers_, work_limit_, follower_);
  return {completed ? Ending::completed : Ending::stopped, findings_.take(), counters_.take()};
}

}  // namespace parlabs::gpusim
