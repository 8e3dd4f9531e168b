// A 3 by 3 blur, with a thread for each pixel.
#include "image.hpp"

__global__ void blur_kernel(const int* in, int* out, int width, int height) {
  // threadIdx.x runs along a row, so the lanes of a warp read neighbouring words.
  const int x = blockIdx.x * blockDim.x + threadIdx.x;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  // The grid overhangs the image on the right and at the bottom.
  if (x >= width || y >= height) return;

  int sum = 0;
  int count = 0;
  for (int near_y = y - 1; near_y <= y + 1; ++near_y) {
    for (int near_x = x - 1; near_x <= x + 1; ++near_x) {
      if (near_x >= 0 && near_x < width && near_y >= 0 && near_y < height) {
        sum += in[near_y * width + near_x];
        ++count;
      }
    }
  }
  out[y * width + x] = sum / count;
}

void blur(const int* in, int* out, int width, int height) {
  if (width == 0 || height == 0) return;  // a launch needs at least one block
  const dim3 block(32, 8);                // a warp for each row
  const dim3 grid((width + block.x - 1) / block.x, (height + block.y - 1) / block.y);
  blur_kernel<<<grid, block>>>(in, out, width, height);
}
