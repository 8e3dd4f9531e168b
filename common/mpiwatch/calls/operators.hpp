// Reduction operators: their names, and a trial of the promise that a user's operator commutes.
#pragma once

#include <mpi.h>

#include "mpiwatch/board/place.hpp"

namespace parlabs::mpiwatch {

// Refuses the current call if there is no operator.
Label name_of_operator(MPI_Op op);

// What to pass to the library in the very next collective. For an operator that was declared
// commutative, it is one that swaps the operands: a right program cannot tell, and a wrong one
// no longer depends on the library's choice of algorithm to be found out.
MPI_Op operator_on_trial(MPI_Op op);

}  // namespace parlabs::mpiwatch
