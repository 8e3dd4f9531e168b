// Turns a parsed module into a program that the machine can run.
#pragma once

#include <map>
#include <string>

#include "gpusim/ptx/program.hpp"
#include "gpusim/ptx/syntax.hpp"

namespace parlabs::gpusim {

// Of a module's global and constant variables, by name.
using Addresses = std::map<std::string, std::uint64_t>;

// A statement that the simulator lacks becomes Op::unsupported, which matters only if it runs.
// Throws Malformed.
Program decode(const syntax::Module& module, const Addresses& addresses);

}  // namespace parlabs::gpusim
