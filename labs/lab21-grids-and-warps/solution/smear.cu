// A smear without divergence: the direction is data, and all lanes run one loop.
#include "image.hpp"

// Where the pixel that is nearest to (x, y) is stored.
__device__ int nearest(int x, int y, int width, int height) {
  return min(max(y, 0), height - 1) * width + min(max(x, 0), width - 1);
}

__global__ void smear_kernel(const int* in, const int* directions, int* out, int width, int height,
                             int length) {
  const int pixel = blockIdx.x * blockDim.x + threadIdx.x;
  if (pixel >= width * height) return;
  const int x = pixel % width;
  const int y = pixel / width;
  const int direction = directions[pixel];

  // A comparison gives 0 or 1, so each step is -1, 0 or 1, and no branch is needed to find it.
  const int step_x = (direction == rightwards) - (direction == leftwards);
  const int step_y = (direction == downwards) - (direction == upwards);
  int sum = 0;
  for (int k = 0; k < length; ++k) {
    sum += in[nearest(x + k * step_x, y + k * step_y, width, height)];
  }
  out[pixel] = sum / length;
}

void smear(const int* in, const int* directions, int* out, int width, int height, int length) {
  const int blocks = width * height / 256 + 1;
  smear_kernel<<<blocks, 256>>>(in, directions, out, width, height, length);
}
