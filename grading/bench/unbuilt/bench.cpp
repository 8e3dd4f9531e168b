// Stands in for the benchmarks, which a first build leaves out.
#include "cli/commands.hpp"
#include "process/fault.hpp"

namespace parlabs {

int bench_command(const Options& /*options*/) {
  throw Fault("the benchmarks are built on first use. In a checkout, run: ./parlabs bench");
}

}  // namespace parlabs
