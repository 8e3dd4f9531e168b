#include "cli/commands.hpp"
#include "process/fault.hpp"

namespace parlabs {

int batch_command(const Options& /*options*/) {
  throw Fault("batch is not built yet");
}

int batch_worker_command(const Options& options) {
  return batch_command(options);
}

}  // namespace parlabs
