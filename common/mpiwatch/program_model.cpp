// Runs a whole program under the watch. Its region begins ahead of main, and ends at MPI_Finalize.
#include <unistd.h>

#include <cstdio>

#include "driver/model.hpp"
#include "mpiwatch/calls/session.hpp"
#include "mpiwatch/own_start.hpp"
#include "mpiwatch/transport/transport.hpp"

namespace parlabs {

using namespace mpiwatch;

void model::start(int& argc, char**& argv) {
  PMPI_Init(&argc, &argv);
  open_session();
}

int model::join(int /*workers*/) {
  transport::keep_fault_handlers();
  return world_rank();
}

// The watch takes one call of a rank at a time.
void model::begin_region() {
  expect_init(MPI_COMM_WORLD, MPI_THREAD_SERIALIZED, wait_for_world);
}

void model::end_region() {
  if (!expect_finalized()) return;
  transport::charge_computation();
  transport::record_clock();  // again, with what the program did after MPI_Finalize
  transport::note_end();
}

void model::leave() {
  wait_for_world();
}

void model::stop() {
  std::fflush(nullptr);
  if (transport::is_simulated()) _exit(0);  // for all ranks, whose statuses are on record
  close_session();
  PMPI_Finalize();
}

}  // namespace parlabs
