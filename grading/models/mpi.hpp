// How MPI programs are built and launched, beyond what model.hpp offers.
#pragma once

#include "models/model.hpp"

namespace parlabs {

// Whose main runs: that of a lab's driver, or that of a program given to `parlabs run`.
enum class MpiMain { drivers, programs_own };

Model mpi_model(MpiMain main);

// Throws Fault if the library is missing.
Recipe open_mpi_recipe(const Words& runtimes);

}  // namespace parlabs
