// The serial model, as `parlabs run` needs it.
#pragma once

#include "models/model.hpp"

namespace parlabs {

// For a program with its own main. The compiler warns of the OpenMP directives that it ignores.
Model serial_program_model();

}  // namespace parlabs
