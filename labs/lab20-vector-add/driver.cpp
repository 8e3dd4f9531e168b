// Exposes lab 20's functions to the judge.
#include "gpusim/driver.hpp"

#include "gpusim/planned_failure.hpp"
#include "gpusim/runtime/include/cuda_runtime_api.h"
#include "vector_add.hpp"

void parlabs::expose_functions() {
#ifdef PART_REPAIR
  expose("add", add);
#endif
#ifdef PART_COPIES
  using Floats = std::vector<float>;
  expose("add_from_host",
         [](const Floats& a, const Floats& b, Floats& c, gpusim::PlannedFailure& failure) -> int {
           gpusim::planned_failure = failure;
           const cudaError_t error = add_from_host(a.data(), b.data(), c.data(), c.size());
           failure = gpusim::planned_failure;
           return error;
         });
#endif
#ifdef PART_STRIDE
  expose("add_with_grid", add_with_grid);
#endif
}
