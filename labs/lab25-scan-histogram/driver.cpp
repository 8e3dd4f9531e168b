// Exposes lab 25's functions to the judge.
#include "gpusim/driver.hpp"

#include "histogram.hpp"
#include "scan.hpp"

void parlabs::expose_functions() {
#ifdef PART_TILES
  expose("scan_tiles", scan_tiles);
#endif
#ifdef PART_SCAN
  expose("scan", scan);
#endif
#ifdef PART_HISTOGRAM
  expose("histogram", histogram);
#endif
}
