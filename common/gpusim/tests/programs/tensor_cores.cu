// Out of scope: it must be named, not run wrongly.
#include <mma.h>

namespace wmma = nvcuda::wmma;

__global__ void clear(float* tile) {
  wmma::fragment<wmma::accumulator, 16, 16, 16, float> sums;
  wmma::fill_fragment(sums, 0);
  wmma::store_matrix_sync(tile, sums, 16, wmma::mem_row_major);
}

int main() {
  float* tile;
  cudaMalloc(&tile, 16 * 16 * sizeof(float));
  clear<<<1, 32>>>(tile);
  cudaFree(tile);
}
