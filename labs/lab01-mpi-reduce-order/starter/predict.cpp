// Goal: predict what any table of MPI_Reduce calls leaves in each rank's variables, without MPI.
#include "predict.hpp"

Memory predict(const CallTable& calls, Memory memory) {
  // TODO: find the calls that meet, combine what they send, and store the result where MPI would.
  return memory;
}
