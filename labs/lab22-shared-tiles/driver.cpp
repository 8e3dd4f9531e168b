// Exposes lab 22's functions to the judge.
#include "gpusim/driver.hpp"

#include "product.hpp"

void parlabs::expose_functions() {
#ifdef PART_SQUARE
  expose("multiply_square", multiply_square);
#endif
#ifdef PART_RAGGED
  expose("multiply", multiply);
#endif
}
