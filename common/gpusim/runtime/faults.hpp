// The mistakes of a kernel at which a GPU faults, after which every runtime call fails.
#pragma once

#include <map>

#include "gpusim/machine/events.hpp"
#include "gpusim/runtime/include/driver_types.h"

namespace parlabs::gpusim {

struct Faults : Observer {
  void refused(const BadAccess& access) override;
  void stopped(const Stop& stop) override;

  // Whether any of these bytes were given to cudaHostRegister.
  bool is_registered(std::uint64_t address, std::uint64_t size = 1) const;

  cudaError_t code = cudaSuccess;                     // of the first one
  std::map<std::uint64_t, std::uint64_t> registered;  // sizes, by address
  bool reached_registered = false;                    // a kernel did, which a GPU allows
  bool must_end = false;                              // no later call could say what a GPU would
};

}  // namespace parlabs::gpusim
