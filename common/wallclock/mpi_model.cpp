// The driver's model for timing on Open MPI, with no watch. Every call has all of the ranks.
#include "driver/model.hpp"
#include "mpiwatch/driver.hpp"
#include "wallclock/stopwatch.hpp"

namespace parlabs {

MPI_Comm mpiwatch::call_communicator() {
  return MPI_COMM_WORLD;
}

void model::start(int& argc, char**& argv) {
  MPI_Init(&argc, &argv);
}

int model::join(int /*workers*/) {
  int rank = 0;
  MPI_Comm_rank(MPI_COMM_WORLD, &rank);
  return rank;
}

void model::begin_region() {
  MPI_Barrier(MPI_COMM_WORLD);
  wallclock::start_stopwatch();
}

void model::end_region() {
  wallclock::stop_stopwatch();
}

void model::leave() {}

void model::stop() {
  MPI_Finalize();
}

}  // namespace parlabs
