// Pads a struct datatype to its alignment, as the standard asks and SimGrid does not. Without it,
// an array of such structs would be right on real MPI and garbled on the clock.
#include <mpi.h>

#include <algorithm>

#include "mpiwatch/calls/call.hpp"

extern "C" int MPI_Type_create_struct(int count, const int* lengths, const MPI_Aint* displacements,
                                      const MPI_Datatype* types, MPI_Datatype* made) {
  using parlabs::mpiwatch::checked;
  const parlabs::mpiwatch::Call call("MPI_Type_create_struct");
  checked(PMPI_Type_create_struct(count, lengths, displacements, types, made));
  MPI_Aint alignment = 1;
  for (int i = 0; i < count; ++i) {
    std::array<char, MPI_MAX_OBJECT_NAME> name{};
    int name_length = 0;
    int size = 0;
    PMPI_Type_get_name(types[i], name.data(), &name_length);
    PMPI_Type_size(types[i], &size);
    const bool basic = std::string_view(name.data()).starts_with("MPI_");
    if (basic) alignment = std::max<MPI_Aint>(alignment, size);
  }
  MPI_Aint start = 0;
  MPI_Aint extent = 0;
  PMPI_Type_get_extent(*made, &start, &extent);
  if (extent % alignment == 0) return MPI_SUCCESS;
  return checked(
      PMPI_Type_create_resized(*made, start, extent + alignment - extent % alignment, made));
}
