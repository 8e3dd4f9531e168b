// Exposes lab 05's functions to the judge.
#include "gpusim/driver.hpp"

#include "reduce.hpp"

void parlabs::expose_functions() {
#if defined(PART_STRIDED) || defined(PART_SEQUENTIAL)
  expose("block_sums", block_sums);
#endif
#ifdef PART_SHUFFLE
  expose("total_sum", total_sum);
#endif
}
