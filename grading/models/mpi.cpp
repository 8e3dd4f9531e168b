#include "models/model.hpp"
#include "process/fault.hpp"

namespace parlabs {

Model mpi_model() {
  throw Fault("the mpi model is not built yet");
}

}  // namespace parlabs
