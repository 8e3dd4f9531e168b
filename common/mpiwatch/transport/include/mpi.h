// SimGrid's MPI interface without the rest of its <mpi.h>, which defines names such as SEED.
#pragma once

#include <smpi/smpi.h>
