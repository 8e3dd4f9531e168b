// Turns the parsed texts of a module into a program that the machine can run.
#pragma once

#include <span>

#include "gpusim/ptx/symbols.hpp"

namespace parlabs::gpusim {

// `symbols` comes with the global and constant variables, and gets the shared ones and the
// functions. A statement that the simulator lacks becomes Op::unsupported, and one that names what
// no text defines Op::trap: both matter only if they run. Throws Malformed.
Program decode(std::span<const syntax::Module> texts, ModuleSymbols& symbols);

}  // namespace parlabs::gpusim
