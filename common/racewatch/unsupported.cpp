// What libomp and Archer cannot check is a finding with its name, and never a link error.
#include "ompclock/gomp/unsupported.hpp"

#include "unsupported_entry_points.inc"
