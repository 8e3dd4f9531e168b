#include "models/model.hpp"
#include "process/fault.hpp"

namespace parlabs {

Model cuda_model() {
  throw Fault("the cuda model is not built yet");
}

}  // namespace parlabs
