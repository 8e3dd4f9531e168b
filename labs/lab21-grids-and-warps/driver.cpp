// Exposes lab 21's functions to the judge.
#include "gpusim/driver.hpp"

#include "image.hpp"

void parlabs::expose_functions() {
#ifdef PART_BLUR
  expose("blur", blur);
#endif
#ifdef PART_SMEAR
  expose("smear", smear);
#endif
}
