// MPI's virtual clock: how a program is built for SimGrid, and launched on it.
#pragma once

#include "models/mpi.hpp"

namespace parlabs {

// Throws Fault, saying what to install, if SimGrid is missing.
Stage mpi_clock_stage(MpiMain main);

}  // namespace parlabs
