// Calls that are not checked, but in which MPI_COMM_WORLD must mean the region's ranks.
#include <mpi.h>

#include "mpiwatch/calls/call.hpp"
#include "mpiwatch/calls/communicators.hpp"

using namespace parlabs::mpiwatch;

extern "C" {

int MPI_Comm_rank(MPI_Comm comm, int* rank) {
  const Call call("MPI_Comm_rank");
  return checked(PMPI_Comm_rank(resolve(comm), rank));
}

int MPI_Comm_size(MPI_Comm comm, int* size) {
  const Call call("MPI_Comm_size");
  return checked(PMPI_Comm_size(resolve(comm), size));
}

int MPI_Comm_group(MPI_Comm comm, MPI_Group* group) {
  const Call call("MPI_Comm_group");
  return checked(PMPI_Comm_group(resolve(comm), group));
}

int MPI_Comm_compare(MPI_Comm first, MPI_Comm second, int* result) {
  const Call call("MPI_Comm_compare");
  return checked(PMPI_Comm_compare(resolve(first), resolve(second), result));
}

int MPI_Comm_create_group(MPI_Comm comm, MPI_Group group, int tag, MPI_Comm* made) {
  const Call call("MPI_Comm_create_group");
  return checked(PMPI_Comm_create_group(resolve(comm), group, tag, made));
}

#ifdef OPEN_MPI  // SimGrid does not implement it, and its older versions do not declare it
int MPI_Comm_idup(MPI_Comm comm, MPI_Comm* made, MPI_Request* request) {
  const Call call("MPI_Comm_idup");
  return checked(PMPI_Comm_idup(resolve(comm), made, request));
}
#endif

int MPI_Intercomm_create(MPI_Comm local, int leader, MPI_Comm bridge, int remote_leader, int tag,
                         MPI_Comm* made) {
  const Call call("MPI_Intercomm_create");
  return checked(PMPI_Intercomm_create(resolve(local), leader, bridge, remote_leader, tag, made));
}

int MPI_Graph_create(MPI_Comm comm, int nodes, const int index[], const int edges[], int reorder,
                     MPI_Comm* made) {
  const Call call("MPI_Graph_create");
  return checked(PMPI_Graph_create(resolve(comm), nodes, index, edges, reorder, made));
}

int MPI_Win_create(void* base, MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm,
                   MPI_Win* window) {
  const Call call("MPI_Win_create");
  return checked(PMPI_Win_create(base, size, unit, info, resolve(comm), window));
}

int MPI_Win_allocate(MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void* base,
                     MPI_Win* window) {
  const Call call("MPI_Win_allocate");
  return checked(PMPI_Win_allocate(size, unit, info, resolve(comm), base, window));
}

int MPI_Win_allocate_shared(MPI_Aint size, int unit, MPI_Info info, MPI_Comm comm, void* base,
                            MPI_Win* window) {
  const Call call("MPI_Win_allocate_shared");
  return checked(PMPI_Win_allocate_shared(size, unit, info, resolve(comm), base, window));
}

int MPI_Win_create_dynamic(MPI_Info info, MPI_Comm comm, MPI_Win* window) {
  const Call call("MPI_Win_create_dynamic");
  return checked(PMPI_Win_create_dynamic(info, resolve(comm), window));
}

// A file that cannot be opened is the caller's to handle.
int MPI_File_open(MPI_Comm comm, const char* name, int mode, MPI_Info info, MPI_File* file) {
  const Call call("MPI_File_open");
  return PMPI_File_open(resolve(comm), name, mode, info, file);
}

}  // extern "C"
