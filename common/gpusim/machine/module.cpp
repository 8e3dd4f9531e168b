#include "gpusim/machine/module.hpp"

#include <cstring>
#include <set>

#include "gpusim/ptx/decode.hpp"

namespace parlabs::gpusim {
namespace {

bool is_in_device_memory(const syntax::Variable& variable) {
  return !variable.external &&
         (variable.space == Space::global || variable.space == Space::constant);
}

void initialize(const Region& region, const syntax::Variable& variable,
                const Addresses& addresses) {
  std::memset(region.bytes.data(), 0, region.size);
  variable.initial_bytes.copy(region.bytes.data(), region.size);
  for (const auto& [at, target] : variable.initial_pointers) {
    // A function has no address: calls through pointers are unsupported.
    const auto found = addresses.find(target.name);
    const std::uint64_t address = found != addresses.end() ? found->second + target.value : 0;
    std::memcpy(&region.bytes[at], &address, sizeof(address));
  }
}

}  // namespace

const Function* Module::kernel(std::string_view name) const {
  for (const Function& function : program.functions) {
    if (function.is_kernel && function.name == name) return &function;
  }
  return nullptr;
}

std::vector<std::uint32_t> Module::shared_variables_of(const Function& kernel) const {
  std::set<std::uint32_t> found;
  std::set<std::uint32_t> visited;
  for (std::vector<const Function*> left{&kernel}; !left.empty();) {
    const Function& function = *left.back();
    left.pop_back();
    found.insert(function.shared_variables.begin(), function.shared_variables.end());
    for (const std::uint32_t callee : function.callees) {
      if (visited.insert(callee).second) left.push_back(&program.functions[callee]);
    }
  }
  found.erase(dynamic_shared_variable);
  return {found.begin(), found.end()};
}

std::uint64_t Module::static_shared_bytes(const Function& kernel) const {
  std::uint64_t bytes = 0;
  for (const std::uint32_t variable : shared_variables_of(kernel)) {
    bytes += program.shared_variables[variable].size;
  }
  return bytes;
}

Module load_module(std::string_view ptx, DeviceMemory& memory) {
  const syntax::Module source = syntax::parse(ptx);
  Module module;
  module.major_version = source.major_version;
  Addresses addresses;
  for (const syntax::Variable& variable : source.variables) {
    if (!is_in_device_memory(variable)) continue;
    Region* region = memory.allocate(variable.size);
    if (region == nullptr) throw Unsupported("a variable as large as " + variable.name);
    if (!module.variables.emplace(variable.name, region).second) {
      throw Malformed(variable.name + " is defined twice");
    }
    region->name = variable.name;
    region->space = variable.space;
    addresses[variable.name] = region->address;
  }
  for (const syntax::Variable& variable : source.variables) {
    if (!is_in_device_memory(variable)) continue;
    initialize(*module.variables.at(variable.name), variable, addresses);
  }

  module.program = decode(source, addresses);
  for (const Instruction& instruction : module.program.code) {
    const bool computes = is_arithmetic(instruction.op);
    module.arithmetic.push_back(computes ? arithmetic_for(instruction) : nullptr);
    if (computes && module.arithmetic.back() == nullptr) {
      throw Malformed("an instruction has a type that it cannot have");
    }
  }
  return module;
}

}  // namespace parlabs::gpusim
