#include "gpusim/runtime/context.hpp"

#include "driver/entry.hpp"

namespace parlabs::gpusim {
namespace {

// A first program often gives a whole array to one thread. One block may take up to a quarter of
// its time: a count, so that the verdict is the same on any machine.
std::uint64_t work_limit() {
  constexpr double work_for_a_second = 25e6;
  const std::optional<double> seconds = whole_program_seconds();
  return seconds ? static_cast<std::uint64_t>(*seconds * work_for_a_second) : default_work_limit;
}

}  // namespace

Context::Context() : simulator(work_limit()) {
  simulator.watch(faults);
}

Context& context() {
  // It is needed before the program's global variables are made, and after they are gone.
  static Context& only = *new Context;
  return only;
}

}  // namespace parlabs::gpusim
