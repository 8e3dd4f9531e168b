// Exposes lab 23's function to the judge.
#include "gpusim/driver.hpp"

#include "transpose.hpp"

void parlabs::expose_functions() {
  expose("transpose", transpose);
}
