// A PTX module made ready to run: decoded, bound to this CPU, its variables in device memory.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "gpusim/machine/arithmetic.hpp"
#include "gpusim/machine/memory.hpp"

namespace parlabs::gpusim {

struct Module {
  int major_version = 0;  // of PTX
  Program program;
  std::vector<Arithmetic> arithmetic;  // by instruction; null for the other operations
  std::map<std::string, Region*> variables;

  // Null if there is none of that name.
  const Function* kernel(std::string_view name) const;

  // The static ones that the kernel can reach, itself or through its calls.
  std::vector<std::uint32_t> shared_variables_of(const Function& kernel) const;
  std::uint64_t static_shared_bytes(const Function& kernel) const;
};

// Throws Malformed or Unsupported.
Module load_module(std::string_view ptx, DeviceMemory& memory);

}  // namespace parlabs::gpusim
