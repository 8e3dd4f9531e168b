// Out of scope: blocks run one after another, so they cannot wait for each other.
#include <cooperative_groups.h>

__global__ void meet() {
  cooperative_groups::this_grid().sync();
}

int main() {
  meet<<<2, 32>>>();
  cudaDeviceSynchronize();
}
