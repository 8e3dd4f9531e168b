// Exposes lab 03's functions to the judge.
#include "dot.hpp"
#include "driver/calls.hpp"

#ifdef PART_BSP
#include "dot_mpi.hpp"
#include "mpiwatch/driver.hpp"
#endif

void parlabs::expose_functions() {
#ifdef PART_PRAM
  expose("pram_dot", pram_dot);
#endif
#ifdef PART_BSP
  expose("bsp_dot", bsp_dot);
#endif
#ifdef PART_COST
  expose("pram_cost", pram_cost);
  expose("bsp_cost", bsp_cost);
#endif
}
